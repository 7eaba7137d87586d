package present_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/ticklite"
)

// mirror is a world rebuilt from events alone.
type mirror struct {
	scope          *present.Scope
	health, score  map[entity.ID]int32
	alive, stunned map[entity.ID]bool
}

func newMirror(t *testing.T, stage *present.Stage) *mirror {
	m := &mirror{stage.Scope(), map[entity.ID]int32{}, map[entity.ID]int32{}, map[entity.ID]bool{}, map[entity.ID]bool{}}
	values := func(into map[entity.ID]int32) func(present.Change[int32]) {
		return func(c present.Change[int32]) {
			if old, had := into[c.Entity]; old != c.Old || had == (c.Kind == present.Added) || c.Kind == present.Changed && c.Old == c.New {
				t.Errorf("told %+v of a value that was %v, %v", c, old, had)
			}
			if into[c.Entity] = c.New; c.Kind == present.Removed {
				delete(into, c.Entity)
			}
		}
	}
	present.WatchEntities(m.scope, members(t, m.alive))
	present.Watch(m.scope, health.ReadOnly, values(m.health))
	present.WatchGlobal(m.scope, score, values(m.score))
	present.WatchTag(m.scope, stunned, members(t, m.stunned))
	return m
}

func members(t *testing.T, set map[entity.ID]bool) func(entity.ID, bool) {
	return func(id entity.ID, in bool) {
		if set[id] == in {
			t.Errorf("told %v of %v twice", in, id)
		}
		if set[id] = in; !in {
			delete(set, id)
		}
	}
}

func (m *mirror) check(t *testing.T, f *present.Frame) {
	t.Helper()
	if !maps.Equal(m.health, maps.Collect(health.All(f.View))) || m.score[0] != score.Get(f.View) ||
		!slices.Equal(slices.Sorted(maps.Keys(m.alive)), slices.Collect(f.View.Entities())) ||
		!slices.Equal(slices.Sorted(maps.Keys(m.stunned)), slices.Collect(stunned.All(f.View))) {
		t.Fatalf("at tick %d the events add up to %+v, which is not the view", f.Tick, m)
	}
}

func churn(r *rand.Rand) func(*ticklite.Writer) {
	var ids []entity.ID
	return func(w *ticklite.Writer) {
		for range 4 {
			if len(ids) == 0 || r.IntN(4) == 0 {
				ids = append(ids, addBall(w, glider(r.IntN(50), 1)))
			}
			switch id := ids[len(ids)-1-r.IntN(min(len(ids), 12))]; r.IntN(8) {
			case 0, 1:
				w.Despawn(id)
			case 2:
				health.Remove(w, id)
			case 3:
				stunned.Add(w, id)
			case 4:
				stunned.Remove(w, id)
				score.Set(w, r.Int32N(3))
			default:
				health.Set(w, id, r.Int32N(3))
			}
		}
	}
}

// dress gives each entity a sprite, and keeps the set of those not yet disposed of.
func dress(t *testing.T, stage *present.Stage) (*present.Local[*entity.ID], map[*entity.ID]bool) {
	sprites := map[*entity.ID]bool{}
	sprite := present.NewLocal(stage, func(id entity.ID, s *entity.ID) {
		if *s != id || !sprites[s] {
			t.Errorf("%v was given a sprite that is not its own to dispose of", id)
		}
		delete(sprites, s)
	})
	present.WatchEntities(stage.Scope(), func(id entity.ID, alive bool) {
		if _, has := sprite.Get(id); has == alive {
			t.Errorf("%v is alive: %v, and has a sprite: %v", id, alive, has)
		}
		if alive {
			sprites[&id] = true
			sprite.Set(id, &id)
		}
	})
	return sprite, sprites
}

func TestEventsAddUpToTheViewAcrossRollbacksAndLoads(t *testing.T) {
	for seed := range uint64(3) {
		r := rand.New(rand.NewPCG(seed, 0))
		th, act := newTheatre(t, 60, 100).withStage(), churn(r)
		mirrors := []*mirror{newMirror(t, th.stage)}
		sprite, sprites := dress(t, th.stage)
		floor := cadence.Tick(0)
		file, err := th.Save()
		th.must(err)
		for range 400 {
			switch roll, front := r.IntN(100), th.Tick(); {
			case roll < 10:
				th.must(th.Rollback(max(floor, front-cadence.Tick(r.IntN(80)))))
				for th.Tick() < front {
					th.do(act)
				}
			case roll < 12:
				file, err = th.Save()
			case roll < 14:
				_, err = th.Load(file)
				floor = th.Tick()
			case roll < 15:
				mirrors = append(mirrors, newMirror(t, th.stage))
			default:
				th.do(act)
			}
			th.must(err)
			if r.IntN(3) > 0 {
				f := th.frame(time.Second / 40)
				for _, m := range mirrors {
					m.check(t, f)
				}
				if n := len(maps.Collect(sprite.All())); n != len(mirrors[0].alive) || n != len(sprites) {
					t.Fatalf("%d entities have %d sprites, of %d made", len(mirrors[0].alive), n, len(sprites))
				}
			}
		}
		th.stage.Close()
		late := entity.ID(1)
		sprites[&late] = true
		if sprite.Set(late, &late); len(sprites) > 0 {
			t.Errorf("%d sprites outlived the stage", len(sprites))
		}
	}
}

func TestHandlersMaySubscribeAndClose(t *testing.T) {
	th := staged(t, 10)
	outer, inner := th.stage.Scope(), th.stage.Scope()
	var log []string
	present.Watch(outer, health, func(present.Change[int32]) {
		log = append(log, "outer")
		outer.Close()
		present.Watch(inner, health, func(c present.Change[int32]) { log = append(log, fmt.Sprint(c.Kind, " ", c.Old, c.New)) })
	})
	present.WatchEntities(outer, func(entity.ID, bool) { log = append(log, "closed") })
	var a entity.ID
	th.do(func(w *ticklite.Writer) {
		a = w.Spawn()
		health.Set(w, a, 1)
		health.Set(w, w.Spawn(), 2)
	})
	th.settle()
	th.do(func(w *ticklite.Writer) {
		w.Despawn(a)
		health.Set(w, w.Spawn(), 1)
	})
	th.settle()
	present.WatchEntities(outer, func(entity.ID, bool) { log = append(log, "closed") })
	if want := []string{"outer", "added 0 1", "added 0 2", "removed 1 0", "added 0 1"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestAnAreaHasHysteresis(t *testing.T) {
	th := staged(t, 10, glider(0, 0))
	inside := map[entity.ID]bool{}
	th.must(present.WatchArea(th.stage.Scope(), present.Area{Around: th.first, Enter: 10, Leave: 15}, members(t, inside)))
	var id entity.ID
	th.do(func(w *ticklite.Writer) { id = addBall(w, glider(30, 0)) })
	for _, stop := range []struct {
		x    int
		want bool
	}{{12, false}, {10, true}, {12, true}, {15, true}, {16, false}, {12, false}, {-3, true}} {
		th.do(func(w *ticklite.Writer) { physics.SetPosition(w, id, vec(stop.x, 0)) })
		if th.settle(); inside[id] != stop.want || !inside[th.first] {
			t.Errorf("at %d m the area holds %v", stop.x, inside)
		}
	}
	th.do(func(w *ticklite.Writer) { w.Despawn(th.first) })
	if th.settle(); len(inside) > 0 {
		t.Errorf("with no centre the area holds %v", inside)
	}
	for _, bad := range []present.Area{{}, {Enter: -1}, {Enter: 2, Leave: 1}, {Enter: present.MaxRadius + 1}} {
		if present.WatchArea(th.stage.Scope(), bad, nil) == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestWatchNamedTellsInBytesAndAcrossALoad(t *testing.T) {
	th := staged(t, 120, glider(0, 0), glider(5, 0))
	th.do(func(w *ticklite.Writer) { health.Set(w, th.first, 3) })
	th.settle()
	file, err := th.Save()
	th.must(err)
	var got []string
	for _, name := range []string{"health", "score", "status/stunned"} {
		th.must(watchNamed(th.stage.Scope(), name, func(c present.Change[[]byte]) {
			got = append(got, fmt.Sprintf("%d %s %v %x>%x", th.stage.Tick(), name, c.Kind, c.Old, c.New))
		}))
	}
	th.do(func(w *ticklite.Writer) { health.Set(w, th.first, 4); stunned.Add(w, th.first) })
	th.settle()
	_, err = th.Load(file)
	th.must(err)
	th.settle()
	want := []string{
		"1 health added >03000000", "1 score added >00000000",
		"2 health changed 03000000>04000000", "2 status/stunned added >01",
		"1 health removed 04000000>", "1 score removed 00000000>", "1 status/stunned removed 01>",
		"1 health added >03000000", "1 score added >00000000",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if watchNamed(th.stage.Scope(), "mana", nil) == nil {
		t.Error("an unknown name can be watched")
	}
}

var watchNamed = hook.WatchNamed.(func(*present.Scope, string, func(present.Change[[]byte])) error)
