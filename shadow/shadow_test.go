package shadow_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var age = attributes.DefineGlobal[int64]("age")

// drifting has n balls in a row, of which the first few move right at 1 m a tick.
func drifting(n, moving int) sim.Config {
	return rig.Script{Apply: func(w *ticklite.Writer) { attributes.AddGlobal(w, age, 1) }}.With(sim.Config{
		Rate: 8, History: 6, Definitions: []sim.Definition{age},
		Setup: func(w *ticklite.Writer) {
			for i := range n {
				def := physics.BodyDef{Type: physics.Static, Position: fixed.V(0, 3*i)}
				if i < moving {
					def.Type, def.Velocity = physics.Kinematic, fixed.V(8, 0)
				}
				physics.AddBody(w, w.Spawn(), def, physics.Circle(fixed.One))
			}
		},
	})
}

const ball entity.ID = 1

func TestRealmsTrailAndViewsStay(t *testing.T) {
	s := rig.New(t, drifting(1, 1))
	var views []*shadow.View
	for tick := range cadence.Tick(40) {
		for _, lag := range []int{0, 1, 6} {
			realm, err := s.Realm(lag)
			if err != nil {
				t.Fatal(err)
			}
			view, err := realm.Pin()
			if want := max(0, tick-cadence.Tick(lag)); err != nil || view.Tick() != want || realm.Tick() != want {
				t.Fatalf("at tick %d, lag %d: realm at %d, error %v", tick, lag, realm.Tick(), err)
			}
			views = append(views, view)
		}
		rig.Steps(t, s, 1)
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	for _, view := range views {
		if x := view.Physics().Position(ball).X; age.Get(view) != int64(view.Tick()) || x != fixed.Int(int(view.Tick())) {
			t.Errorf("the view of tick %d has age %d and x %v", view.Tick(), age.Get(view), x)
		}
	}
}

func TestAReleasedViewIsAnError(t *testing.T) {
	view := rig.Pin(t, rig.New(t, drifting(1, 1)))
	space := view.Physics()
	view.Release()
	for name, read := range map[string]func(){
		"attribute":  func() { age.Get(view) },
		"entity":     func() { view.Alive(ball) },
		"kept space": func() { space.Cast(fixed.Vec{}, fixed.V(1, 1), 0, physics.Filter{}) },
	} {
		if err := rig.Panic(read); !errors.Is(err, shadow.ErrReleased) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLimits(t *testing.T) {
	s := rig.New(t, drifting(1, 1))
	rig.Steps(t, s, 20)
	_, err := s.Realm(7)
	rig.Mentions(t, err, "0 to 6", "Config.History")
	for _, tick := range []cadence.Tick{13, 21} {
		_, err = s.PinAt(tick)
		rig.Mentions(t, err, "ticks 14 to 20")
	}
	var view *shadow.View
	for range shadow.MaxViews {
		view = rig.Pin(t, s)
	}
	_, err = s.Pin()
	rig.Mentions(t, err, "limit of 256", "Release")
	view.Release()
	view.Release()
	if _, err = s.PinAt(14); err != nil {
		t.Error(err)
	}
	_, err = s.Pin()
	rig.Mentions(t, err, "limit of 256")
}

func TestFragmentsSayWhichPartDiffers(t *testing.T) {
	s := rig.New(t, drifting(1, 0))
	rig.Steps(t, s, 2)
	before := rig.Pin(t, s).Fragments()
	rig.Steps(t, s, 1)
	var changed []string
	for i, fragment := range rig.Pin(t, s).Fragments() {
		if fragment != before[i] {
			changed = append(changed, fragment.Name)
		}
	}
	if want := []string{"attributes/age", "clock"}; !slices.Equal(changed, want) {
		t.Errorf("changed fragments are %q, want %q", changed, want)
	}
}

// BenchmarkRealmAdvance moves a reader on by one tick and lists what changed.
func BenchmarkRealmAdvance(b *testing.B) {
	for _, size := range [][2]int{{100, 100}, {30_000, 100}, {10_000, 10_000}} {
		b.Run(fmt.Sprintf("bodies=%d/moving=%d", size[0], size[1]), func(b *testing.B) {
			s := rig.New(b, drifting(size[0], size[1]))
			rig.Steps(b, s, 10)
			realm, _ := s.Realm(4)
			for b.Loop() {
				view, err := realm.Pin()
				if err != nil {
					b.Fatal(err)
				}
				changes := 0
				for range view.Physics().Changes() {
					changes++
				}
				if view.Release(); changes != size[1] {
					b.Fatalf("%d changes", changes)
				}
			}
		})
	}
}

func ExampleRealm() {
	s, err := sim.New(sim.Config{Rate: 8, Setup: func(w *ticklite.Writer) {
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Velocity: fixed.V(8, 0)}, physics.Circle(fixed.One))
	}})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	realm, err := s.Realm(4)
	if err != nil {
		panic(err)
	}
	for range 10 {
		if err := s.Step(); err != nil {
			panic(err)
		}
	}

	view, err := realm.Pin()
	if err != nil {
		panic(err)
	}
	defer view.Release()
	hit, _ := view.Physics().Cast(fixed.V(0, 0), fixed.V(20, 0), 0, physics.Filter{})
	fmt.Println("at tick", view.Tick(), "the ray met the ball at x =", hit.Point.X)
	// Output: at tick 6 the ray met the ball at x = 5
}
