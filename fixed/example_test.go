package fixed_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
)

func Example() {
	speed := fixed.MustParse("7.5")
	velocity := fixed.V(30, 40).ClampLen(speed)
	fmt.Println(velocity, velocity.Len())
	fmt.Println(fixed.Rotation(fixed.HalfPi).Apply(velocity))
	fmt.Println(speed.Mul(fixed.Half), speed*2, fixed.Q32(5))
	// Output:
	// (4.5, 6) 7.5
	// (-6, 4.5)
	// 3.75 15 0.0000000012
}

func ExampleQ32_Portion() {
	damage := fixed.Int(10)
	var dealt fixed.Q32
	for tick := range 3 {
		dealt += damage.Portion(tick, 3)
	}
	fmt.Println(dealt, damage/3*3)
	// Output: 10 9.9999999998
}

func ExampleNewRand() {
	const seed, tick, id = 42, 600, 7
	here, elsewhere := fixed.NewRand(seed, tick, id), fixed.NewRand(seed, tick, id)
	fmt.Println(here.IntN(1000) == elsewhere.IntN(1000))
	// Output: true
}
