package ticklite_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var total = attributes.DefineGlobal[uint64]("total")

func TestApplyGoesByPhaseThenNameThenCreation(t *testing.T) {
	kinds := map[string]ticklite.Kind[rig.Scripted]{
		"resolve": ticklite.Define[rig.Scripted]("a", ticklite.In(ticklite.Resolve)),
		"late":    ticklite.Define[rig.Scripted]("b", ticklite.In(ticklite.Late)),
		"d":       ticklite.Define[rig.Scripted]("d"),
		"c":       ticklite.Define[rig.Scripted]("c"),
		"early":   ticklite.Define[rig.Scripted]("e", ticklite.In(ticklite.Early)),
	}
	var order []string
	config := sim.Config{Setup: func(w *ticklite.Writer) {
		for _, label := range []string{"resolve 1", "d 1", "late 1", "c 1", "d 2", "early 1"} {
			script := rig.Script{Apply: func(*ticklite.Writer) { order = append(order, label) }}
			kinds[strings.Fields(label)[0]].Add(w, script.Value())
		}
	}}
	for _, kind := range kinds {
		config.Definitions = append(config.Definitions, kind)
	}
	rig.Steps(t, rig.New(t, config), 1)
	if want := []string{"early 1", "c 1", "d 1", "d 2", "late 1", "resolve 1"}; !slices.Equal(order, want) {
		t.Errorf("order is %q, want %q", order, want)
	}
}

// planned is the naive twin of a scheduled ticklite.
type planned struct {
	id                          ticklite.ID
	owner                       entity.ID
	added, period, offset, life cadence.Tick
}

// randomPlan adds and ends ticklites at random, and works out what should run.
type randomPlan struct {
	*rand.Rand
	running   []planned
	owners    []entity.ID
	got, want []string
	subject   rig.Scripted
}

func (p *randomPlan) expect(tick cadence.Tick) {
	p.running = slices.DeleteFunc(p.running, func(x planned) bool {
		if since := tick - x.added - 1 - x.offset; since >= 0 && since%x.period == 0 {
			p.want = append(p.want, fmt.Sprint("apply ", x.id))
		}
		if x.life > 0 && tick == x.added+x.life {
			p.want = append(p.want, fmt.Sprint("expire ", x.id, ticklite.Elapsed))
			return true
		}
		return false
	})
}

func (p *randomPlan) end(why ticklite.Ending, which func(planned) bool) {
	p.running = slices.DeleteFunc(p.running, func(x planned) bool {
		if which(x) {
			p.want = append(p.want, fmt.Sprint("expire ", x.id, why))
		}
		return which(x)
	})
}

func (p *randomPlan) disturb(w *ticklite.Writer) {
	tick := w.Tick() + 1
	p.expect(tick)
	if p.IntN(8) == 0 {
		i := p.IntN(len(p.owners))
		p.end(ticklite.Orphaned, func(x planned) bool { return x.owner == p.owners[i] })
		w.Despawn(p.owners[i])
		p.owners[i] = w.Spawn()
	}
	for range min(p.IntN(20), len(p.running)) {
		id := p.running[p.IntN(len(p.running))].id
		p.end(ticklite.Cancelled, func(x planned) bool { return x.id == id })
		w.Cancel(id)
	}
	for range []int{0, 0, 0, 1, 3, 90}[p.IntN(6)] {
		x := planned{added: tick, period: []cadence.Tick{1, 1, 2, 7, 50}[p.IntN(5)], offset: cadence.Tick(p.IntN(9)), life: cadence.Tick(p.IntN(30))}
		options := []ticklite.Option{ticklite.Every(int(x.period)), ticklite.Offset(int(x.offset))}
		if p.IntN(2) == 0 {
			x.owner = p.owners[p.IntN(len(p.owners))]
			options = append(options, ticklite.Owner(x.owner))
		}
		if x.life > 0 {
			options = append(options, ticklite.For(int(x.life)))
		}
		x.id = rig.Scripts.Add(w, p.subject, options...)
		p.running = append(p.running, x)
	}
}

func TestRandomSchedulesMatchANaiveOne(t *testing.T) {
	driver := ticklite.Define[rig.Scripted]("driver", ticklite.In(ticklite.Late))
	for seed := range uint64(6) {
		p := &randomPlan{Rand: rand.New(rand.NewPCG(seed, 1))}
		p.subject = rig.Script{
			Apply: func(w *ticklite.Writer) { p.got = append(p.got, fmt.Sprint("apply ", w.Self())) },
			Expire: func(w *ticklite.Writer, why ticklite.Ending) {
				p.got = append(p.got, fmt.Sprint("expire ", w.Self(), why))
			},
		}.Value()
		s := rig.New(t, sim.Config{Definitions: []sim.Definition{rig.Scripts, driver}, Setup: func(w *ticklite.Writer) {
			p.owners = []entity.ID{w.Spawn(), w.Spawn(), w.Spawn()}
			driver.Add(w, rig.Script{Apply: p.disturb}.Value())
		}})
		for range 300 {
			p.got, p.want = nil, nil
			rig.Steps(t, s, 1)
			if !slices.Equal(p.got, p.want) {
				t.Fatalf("seed %d, tick %d:\n got %q\nwant %q", seed, s.Tick(), p.got, p.want)
			}
		}
		var ids []ticklite.ID
		for id := range rig.Scripts.All(rig.Pin(t, s)) {
			ids = append(ids, id)
		}
		if !slices.EqualFunc(ids, p.running, func(id ticklite.ID, x planned) bool { return id == x.id }) {
			t.Errorf("seed %d: All gives %v, want %v", seed, ids, p.running)
		}
	}
}

func TestEveryWayToEnd(t *testing.T) {
	var log []string
	logged := func(name string, apply func(w *ticklite.Writer)) rig.Scripted {
		return rig.Script{
			Apply: func(w *ticklite.Writer) {
				log = append(log, fmt.Sprintf("%d %s", w.Tick()+1, name))
				apply(w)
			},
			Expire: func(w *ticklite.Writer, why ticklite.Ending) {
				log = append(log, fmt.Sprintf("%d %s ends %d", w.Tick()+1, name, why))
			},
		}.Value()
	}
	idle := func(*ticklite.Writer) {}
	s := rig.New(t, sim.Config{Definitions: []sim.Definition{rig.Scripts}, Setup: func(w *ticklite.Writer) {
		var victim ticklite.ID
		owner, dead := w.Spawn(), w.Spawn()
		w.Despawn(dead)
		rig.Scripts.Add(w, logged("killer", func(w *ticklite.Writer) {
			w.End()
			w.Cancel(victim)
			w.Despawn(owner)
		}), ticklite.For(1))
		victim = rig.Scripts.Add(w, logged("victim", idle))
		rig.Scripts.Add(w, logged("pet", idle), ticklite.Owner(owner))
		rig.Scripts.Add(w, logged("timer", idle), ticklite.Offset(2), ticklite.Once(), ticklite.For(9))
		rig.Scripts.Add(w, logged("dud", idle), ticklite.For(2), ticklite.Offset(2), ticklite.Once())
		rig.Scripts.Add(w, logged("slow", idle), ticklite.Every(10), ticklite.For(4))
		for _, nobody := range []entity.ID{dead, 0} {
			if id := rig.Scripts.Add(w, logged("stray", idle), ticklite.Owner(nobody)); id != 0 {
				t.Errorf("a ticklite was added to the owner %v", nobody)
			}
		}
	}})
	rig.Steps(t, s, 20)
	want := []string{"1 killer", "1 killer ends 1", "1 victim ends 2", "1 pet ends 3", "1 slow", "2 dud ends 0", "3 timer", "3 timer ends 0", "4 slow ends 0"}
	if !slices.Equal(log, want) {
		t.Errorf("got %q\nwant %q", log, want)
	}
}

func TestCalculateRunsInParallel(t *testing.T) {
	var meeting sync.WaitGroup
	meeting.Add(2)
	s := rig.New(t, sim.Config{Workers: 2, Definitions: []sim.Definition{rig.Scripts}, Setup: func(w *ticklite.Writer) {
		meet := rig.Script{Calculate: func(*ticklite.View) { meeting.Done(); meeting.Wait() }}.Value()
		rig.Scripts.Add(w, meet)
		for range 62 {
			rig.Scripts.Add(w, rig.Script{}.Value())
		}
		rig.Scripts.Add(w, meet)
	}})
	if err := s.Step(); err != nil { // one goroutine would never return
		t.Fatal(err)
	}
}

// mixer folds its neighbour's state and its own random numbers into a total.
type mixer struct {
	Neighbour ticklite.ID
	value     uint64
}

var mixers = ticklite.Define[mixer]("mixer")

func (m *mixer) Calculate(v *ticklite.View) {
	neighbour, _ := mixers.Get(v, m.Neighbour)
	m.value += neighbour.value*31 + v.Rand().Uint64() - v.Rand().Uint64() + total.Get(v)
}

func (m *mixer) Apply(w *ticklite.Writer) { total.Set(w, total.Get(w)*3+m.value) }

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	run := func(workers int, seed uint64) ([]uint64, uint64) {
		s := rig.New(t, sim.Config{Workers: workers, Seed: seed, Definitions: []sim.Definition{mixers, total}, Setup: func(w *ticklite.Writer) {
			for i := range 5000 {
				mixers.Add(w, mixer{Neighbour: ticklite.ID(5000 - i)}, ticklite.Every(1+i%3))
			}
		}})
		return rig.Steps(t, s, 12), total.Get(rig.Pin(t, s))
	}
	want, sum := run(1, 1)
	for _, workers := range []int{2, 8} {
		if got, _ := run(workers, 1); !slices.Equal(got, want) {
			t.Errorf("%d workers give other hashes than 1", workers)
		}
	}
	if _, other := run(1, 2); other == sum {
		t.Error("another seed draws the same numbers")
	}
}

func TestAPanicNamesTheTickliteAndUndoesTheStep(t *testing.T) {
	boom := errors.New("boom")
	for _, method := range []string{"Calculate", "Apply", "Expire"} {
		armed := false
		trip := func(in string, v *ticklite.View) {
			if armed && in == method && v.Self()%100 == 70 {
				panic(boom)
			}
		}
		script := rig.Script{
			Calculate: func(v *ticklite.View) { trip("Calculate", v) },
			Apply: func(w *ticklite.Writer) {
				attributes.AddGlobal(w, total, uint64(w.Spawn()))
				trip("Apply", &w.View)
			},
			Expire: func(w *ticklite.Writer, _ ticklite.Ending) { trip("Expire", &w.View) },
		}.Value()
		config := sim.Config{Workers: 8, Definitions: []sim.Definition{rig.Scripts, total}, Setup: func(w *ticklite.Writer) {
			for range 500 {
				rig.Scripts.Add(w, script, ticklite.For(3))
			}
		}}
		want := rig.Steps(t, rig.New(t, config), 5)

		s := rig.New(t, config)
		got := rig.Steps(t, s, 2)
		armed = true
		err := s.Step()
		var failure *ticklite.Error
		if !errors.As(err, &failure) || !errors.Is(err, boom) || s.Tick() != 2 {
			t.Fatalf("%s: error %v at tick %d", method, err, s.Tick())
		}
		rig.Mentions(t, err, `ticklite "script" #70 failed in `+method+" at tick 2: boom (scheduler_test.go:")
		if stack := fmt.Sprintf("%+v", failure.Cause); !strings.Contains(stack, "goroutine ") {
			t.Errorf("no stack in %q", stack)
		}
		armed = false
		if got = append(got, rig.Steps(t, s, 3)...); !slices.Equal(got, want) {
			t.Errorf("%s: the failed step left a trace", method)
		}
	}
}

func TestAKeptWriterIsRefused(t *testing.T) {
	var kept *ticklite.Writer
	rig.New(t, sim.Config{Setup: func(w *ticklite.Writer) { kept = w }})
	rig.Mentions(t, rig.Panic(func() { kept.Spawn() }), "do not keep it")
}
