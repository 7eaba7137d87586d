package chipmunk_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
)

func ExampleSolver() {
	config := physics.Config{Gravity: fixed.V(0, -10), Solver: chipmunk.Solver()}
	fmt.Println(config.Solver.Name())
	// Output: chipmunk
}
