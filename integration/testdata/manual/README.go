package manual

func check(error) {}
