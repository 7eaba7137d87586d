package integration_test

import (
	"context"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var everything physics.Filter

func TestEarlyAndLateReadersBothSeeTheDoorOpen(t *testing.T) {
	seenOpen := attributes.DefineGlobal[int32]("seen open")
	readEarly, doorClosed := make(chan struct{}), make(chan struct{})
	look := func(w *harvester.Window) error {
		if _, blocked := w.Physics().Cast(fixed.V(-5, 0), fixed.V(5, 0), 0, everything); blocked {
			return nil
		}
		return w.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, seenOpen, 1) })
	}
	s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) {
		if w.Tick() == 1 { // the step that makes state 2
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Box(fixed.One, fixed.Int(4)))
		}
	}}.With(sim.Config{Definitions: []sim.Definition{seenOpen}, Systems: []harvester.System{
		{Name: "early", Run: func(_ context.Context, w *harvester.Window) error {
			if w.Tick() == 0 {
				defer close(readEarly)
			}
			return look(w)
		}},
		{Name: "late", Run: func(_ context.Context, w *harvester.Window) error {
			<-doorClosed
			return look(w)
		}},
	}}))
	<-readEarly
	rig.Steps(t, s, 7)
	if _, blocked := rig.Pin(t, s).Physics().Cast(fixed.V(-5, 0), fixed.V(5, 0), 0, everything); !blocked {
		t.Error("the door never closed")
	}
	close(doorClosed)
	for _, steps := range []int{1, 8} { // in the second window both see it closed
		if rig.Steps(t, s, steps); seenOpen.Get(rig.Pin(t, s)) != 2 {
			t.Errorf("tick %d: %d systems saw the door open, want 2", s.Tick(), seenOpen.Get(rig.Pin(t, s)))
		}
	}
}

func TestExtraQueriesChangeNeitherHashNorTarget(t *testing.T) {
	target := attributes.DefineGlobal[entity.ID]("target")
	var pair [2]entity.ID
	extra := 0
	pry := func(space physics.Space, times int) {
		r := fixed.NewRand(1, 2, uint64(times))
		for i := range times {
			switch from := r.Direction().Scale(fixed.Int(12)); i % 3 {
			case 0:
				space.Cast(from, from.Neg(), fixed.Half, everything)
			case 1:
				space.Nearest(from, fixed.Int(50), everything)
			default:
				space.Overlap(nil, physics.Circle(fixed.Int(6)), from, 0, everything)
			}
		}
	}
	config := rig.Script{Calculate: func(v *ticklite.View) { pry(v.Physics(), extra/2) }}.With(sim.Config{
		Definitions: []sim.Definition{target},
		Setup: func(w *ticklite.Writer) {
			pair = [2]entity.ID{w.Spawn(), w.Spawn()}
			for i, side := range []int{-1, 1} { // the higher id gets its body first
				physics.AddBody(w, pair[1-i], physics.BodyDef{Position: fixed.V(5*side, 0), Velocity: fixed.V(0, 3)}, physics.Circle(fixed.One))
			}
			for i := range 40 {
				physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: fixed.V(2*i-40, -15), Velocity: fixed.V(1-i%3, 0)}, physics.Circle(fixed.One))
			}
		},
		Systems: []harvester.System{{Name: "hunter", Run: func(_ context.Context, w *harvester.Window) error {
			hit, _ := w.Physics().Nearest(fixed.Vec{}, fixed.Int(50), everything)
			return w.Batch(0, func(b *harvester.Batch) { target.Set(b, hit.Body) })
		}}},
	})
	var hashes [2][]uint64
	for peer, queries := range []int{0, 1000} {
		extra = queries
		s := rig.New(t, config)
		for range 64 {
			hashes[peer] = append(hashes[peer], rig.Steps(t, s, 1)...)
			view := rig.Pin(t, s)
			pry(view.Physics(), extra/2)
			if a, b := view.Physics().Position(pair[0]), view.Physics().Position(pair[1]); a.Len() != b.Len() {
				t.Fatalf("the targets at %v and %v are not equally far", a, b)
			}
			if got := target.Get(view); s.Tick() >= 8 && got != pair[0] {
				t.Fatalf("peer %d aims at %v, want the lower id %v", peer, got, pair[0])
			}
		}
	}
	if !slices.Equal(hashes[0], hashes[1]) {
		t.Error("the extra queries changed the hashes")
	}
}
