package geom_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

func Example() {
	ball := geom.Circle(fixed.Vec{}, fixed.Int(10))
	ray := geom.NewRay(fixed.Vec{}, fixed.V(2000, 0), 0)
	hit, ok := ray.Cast(&ball, geom.Pose{Position: fixed.V(1000, 0), Rot: fixed.Rotation(0)})
	fmt.Println(ok, hit.Fraction, hit.Point, hit.Normal)
	// Output: true 0.495 (990, 0) (-1, 0)
}
