package integration_test

import (
	"context"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const side, walkers = 512, 200

type cell struct{ X, Y int32 }

type trip struct {
	Unit     entity.ID
	From, To cell
}

var (
	walls  = attributes.DefineGlobal[plain.Grid[bool]]("walls")
	orders = attributes.Define[int32]("orders") // counts a unit's orders
	routes = attributes.Define[plain.List[cell]]("route")
	halt   = ticklite.DefineCommand[entity.ID]("stop")
)

// search is a breadth-first search.
func search(grid plain.Grid[bool], from, to cell) (route []cell) {
	back := map[cell]cell{to: to}
	for queue := []cell{to}; len(queue) > 0 && queue[0] != from; queue = queue[1:] {
		for _, step := range []cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next := cell{queue[0].X + step.X, queue[0].Y + step.Y}
			if _, seen := back[next]; !seen && grid.Contains(plain.Point(next)) && (next == from || !grid.At(plain.Point(next))) {
				back[next], queue = queue[0], append(queue, next)
			}
		}
	}
	for at, ok := back[from]; ok && from != to; from, at = at, back[at] {
		route = append(route, at)
	}
	return route
}

func unit(i int) entity.ID { return entity.ID(i)<<32 | 1 }

// dueIn spreads the jobs over 4 to 40 ticks, with the slowest first.
func dueIn(i int) int { return 40 - i*37/walkers }

// pathGame starts a job for each unit over the first five steps, while a wall
// grows on every tick. Jobs call hold before they search.
func pathGame(hold func(w *harvester.Window)) sim.Config {
	find := harvester.DefineJob("path", harvester.JobConfig{Longest: 40, Parallel: 2}, func(_ context.Context, w *harvester.Window, t trip) error {
		hold(w)
		return w.Batch(t.Unit, func(b *harvester.Batch) {
			orders.Require(b, t.Unit, orders.Get(w, t.Unit))
			routes.Set(b, t.Unit, plain.ListOf(search(walls.Get(w), t.From, t.To)...))
		})
	})
	return rig.Script{Apply: func(w *ticklite.Writer) {
		for y := range side / 4 {
			walls.Set(w, walls.Get(w).With(plain.Pt(int(w.Tick())+100, 4*y+int(w.Tick())%3), true))
		}
		for i := int(w.Tick()); w.Tick() < 5 && i < walkers; i += 5 {
			y := int32(2*i + 40)
			find.Start(w, trip{unit(i), cell{98, y}, cell{110, y + 3}}, dueIn(i), ticklite.Owner(unit(i)))
		}
		for _, id := range halt.All(w) {
			attributes.Add(w, orders, id, 1)
			routes.Remove(w, id)
		}
	}}.With(sim.Config{Definitions: []sim.Definition{walls, orders, routes, halt, find}, History: 4, Setup: func(w *ticklite.Writer) {
		walls.Set(w, plain.NewGrid[bool](side, side))
		for range walkers {
			w.Spawn()
		}
	}})
}

func TestTwoHundredPathJobs(t *testing.T) {
	slowMayGo := make(chan struct{})
	game := pathGame(func(w *harvester.Window) {
		if w.Due() > 20 {
			<-slowMayGo
		}
	})
	s := rig.New(t, game)
	rig.Steps(t, s, 20)
	view := rig.Pin(t, s)
	for i := range walkers {
		if quick := i%5+1+dueIn(i) <= 20; routes.Has(view, unit(i)) != quick {
			t.Errorf("with the slow jobs held, unit %d has a route: %v", i, !quick)
		}
	}
	resumed := reopened(t, s, game)
	close(slowMayGo)

	stop := ticklite.Input{Orders: []ticklite.Order{halt.Order(unit(7))}}
	finish := func(s *sim.Sim) []uint64 { return append(rig.Steps(t, s, 1, stop), rig.Steps(t, s, 30)...) }
	if !slices.Equal(finish(resumed), finish(s)) {
		t.Error("the save with jobs in flight goes another way")
	}
	view = rig.Pin(t, s)
	detours := 0
	for i := range walkers {
		if route := routes.Get(view, unit(i)); (route.Len() >= 15) == (i == 7) {
			t.Errorf("unit %d has a route of %d", i, route.Len())
		} else if i != 7 && !slices.Equal(slices.Collect(route.Values()), search(plain.NewGrid[bool](side, side), cell{98, int32(2*i + 40)}, cell{110, int32(2*i + 43)})) {
			detours++
		}
	}
	if stats := s.Stats()[0]; stats.Windows != walkers || stats.Skipped != 1 || detours == 0 {
		t.Errorf("%d detours, and the figures are %+v", detours, stats)
	}
}
