package physics_test

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
)

// These are ways in which running on cp could go wrong. docs/solvers.md lists them
// all, with the test of each.

// math.Exp and math.Pow choose their code by the CPU when a program starts.
func TestSpringsDoNotDependOnTheCPU(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("only amd64 can be told to do without fused multiplies")
	}
	var hashes []string
	conform(t, earth, func(r *rig) {
		for i := range 200 {
			bob := r.add(physics.BodyDef{Position: v(9*float64(i)+1, -1), NoSleep: true}, ball)
			physics.AddJoint(r, r.live.Spawn(), physics.JointDef{
				Kind: physics.SpringJoint, B: bob, AnchorA: v(9*float64(i), 0), Hertz: q(1 + 0.03*float64(i)), DampingRatio: q(0.001 * float64(i)),
			})
		}
		r.step(rate)
		hashes = append(hashes, strconv.FormatUint(r.hash(), 16))
	})
	const variable = "SHADOWTICK_SPRING_HASHES"
	got := strings.Join(hashes, " ")
	if want, child := os.LookupEnv(variable); child {
		if got != want {
			t.Errorf("the hashes are %s, not %s", got, want)
		}
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+got, "GODEBUG=cpu.fma=off")
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("without fused multiplies: %v\n%s", err, out)
	}
}

// cp's constructors count in a package variable, which the race detector would see.
func TestWorldsShareNothing(t *testing.T) {
	for _, solver := range solvers {
		var hashes [4]uint64
		var group sync.WaitGroup
		for i := range hashes {
			scene := standard.Workshop()
			r := newRig(t, physics.Config{Gravity: scene.Gravity, Solver: solver})
			group.Go(func() {
				scene.Build(r)
				r.step(rate)
				hashes[i] = r.hash()
			})
		}
		if group.Wait(); hashes != [4]uint64{hashes[0], hashes[0], hashes[0], hashes[0]} {
			t.Errorf("%s: the hashes are %x", solver.Name(), hashes)
		}
	}
}

func TestACircleRestsOnARoundedShapeFromOutside(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.add(fixedAt(0, 0), physics.Capsule(v(-2, 0), v(2, 0), one))
		side, end := r.add(at(0, 1.6), ball), r.add(at(2, 1.6), ball)
		r.step(rate)
		r.near("on the side", r.body(side).Position.Y, 1.5, 0.006)
		r.near("on the end", r.body(end).Position.Y, 1.5, 0.006)
	})
}

func TestAPrismaticJointWithNoTravelHolds(t *testing.T) {
	conform(t, earth, func(r *rig) {
		slider := r.add(at(3, 4), crate)
		physics.AddJoint(r, r.live.Spawn(), physics.JointDef{Kind: physics.PrismaticJoint, B: slider, AnchorA: v(3, 4), Axis: v(0, 1), Limited: true})
		r.step(rate)
		r.nearVec("position", r.body(slider).Position, 3, 4, 0.006)
	})
}

func TestDegeneratePolygonsHaveAnAnswerOrAnError(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.floor()
		square := r.add(at(0, 0.1), physics.Polygon(v(0, 0), v(0, 0), v(0, 1), v(1, 1), v(1, 0.5), v(1, 0)))
		wantPanic(r, "concave", func() { r.add(at(5, 1), physics.Polygon(v(0, 0), v(2, 0), v(1, 0.5), v(2, 2), v(0, 2))) })
		wantPanic(r, "points", func() { r.add(at(5, 1), physics.Polygon()) })
		wantPanic(r, "line", func() { r.add(at(5, 1), physics.Polygon(v(0, 0), v(1, 1), v(2, 2))) })
		r.step(rate)
		r.near("mass", r.body(square).Mass, 1, 1e-6)
		r.nearVec("position", r.body(square).Position, 0, 0, 0.006)
	})
}
