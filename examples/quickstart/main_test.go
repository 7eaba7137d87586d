package main

func Example() {
	main()
	// Output:
	// tick 8: health 66
	// tick 16: health 45
	// tick 24: health 91
	// tick 32: health 61
}
