package hosted_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	warmth  = attributes.Define[fixed.Q32]("warmth")
	endings = attributes.DefineGlobal[[4]int64]("endings")
)

// spark ends in every way, and leaves a successor.
type spark struct {
	heat fixed.Q32
	mark entity.ID
	seen [2]int64
}

const sparkType = "number heat, id mark, integer seen[2]"

func (s *spark) bytes() []byte { return words(int64(s.heat), int64(s.mark), s.seen[0], s.seen[1]) }

func (s *spark) calculate(v *ticklite.View, id uint64, r *fixed.Rand) {
	s.heat += r.Q32() + warmth.Get(v, s.mark)/8
	s.seen[0] += int64(id)
}

func (s *spark) apply(w *ticklite.Writer, owner entity.ID, r *fixed.Rand) (end bool) {
	warmth.Set(w, owner, s.heat)
	s.seen[1]++
	return r.IntN(12) == 0
}

func (s *spark) expire(w *ticklite.Writer, why ticklite.Ending, r *fixed.Rand) {
	count := endings.Get(w)
	count[why]++
	endings.Set(w, count)
	light(state.Writing(w), w.Spawn(), spark{heat: s.heat / 2, mark: s.mark}, r)
}

func light(a *state.Access, owner entity.ID, s spark, r *fixed.Rand) {
	timing := words(1+int64(r.IntN(3)), int64(r.IntN(3)), int64(r.IntN(12)))
	if err := a.Perform(state.Request{Verb: []byte("start spark"), Target: owner, Arg: append(timing, s.bytes()...)}); err != nil {
		panic(err)
	}
}

func (s *spark) Calculate(v *ticklite.View) { s.calculate(v, uint64(v.Self()), v.Rand()) }

func (s *spark) Apply(w *ticklite.Writer) {
	if s.apply(w, w.Owner(), w.Rand()) {
		w.End()
	}
}

func (s *spark) Expire(w *ticklite.Writer, why ticklite.Ending) { s.expire(w, why, w.Rand()) }

func runSparks(b hosted.Batch) error {
	for i := range b.Instances {
		in, fields := &b.Instances[i], b.States[32*i:]
		s := spark{fixed.Q32(word(fields, 0)), entity.ID(word(fields, 1)), [2]int64{word(fields, 2), word(fields, 3)}}
		switch b.Method {
		case hosted.Calculate:
			s.calculate(b.View, in.ID, &in.Random)
		case hosted.Apply:
			if s.apply(b.Writer, in.Owner, &in.Random) {
				in.End = 1
			}
		case hosted.Expire:
			s.expire(b.Writer, ticklite.Ending(in.Ending), &in.Random)
		}
		copy(fields, s.bytes())
		in.ID, in.Owner = 0, 0 // a careless host does no harm
	}
	return nil
}

// reaper ends sparks from outside, in no order.
type reaper struct{}

func (*reaper) Apply(w *ticklite.Writer) {
	ids := slices.Collect(w.Entities())
	_, last := state.Writing(w).Now()
	for range 4 {
		w.Despawn(ids[w.Rand().IntN(len(ids))])
		w.Cancel(ticklite.ID(2 + w.Rand().IntN(int(last))))
	}
}

// kindler starts sparks that name an entity which their batch spawns.
func kindler(_ context.Context, w *harvester.Window) error {
	return w.Batch(0, func(b *harvester.Batch) {
		light(state.Writing(b), b.Spawn(), spark{mark: b.Spawn()}, w.Rand(0))
	})
}

func sparkGame(kind scene.Entry) sim.Config {
	lit := `{"ticklites": [{"kind": "spark", "fields": {"heat": 1.5, "mark": "self", "seen": [3, 4]}, "offset": 0}]},`
	config := configOf(`{"seed": 7, "ticklites": [{"kind": "reaper"}], "entities": [`+strings.Repeat(lit, 150)+`{"ticklites": [{"kind": "spark", "once": true}]}]}`,
		kind, scene.Attribute(warmth), scene.Global(endings), scene.Ticklite(ticklite.Define[reaper]("reaper")))
	config.Systems = []harvester.System{{Name: "kindler", Width: 4, Run: kindler}}
	return config
}

func goSparks() sim.Config {
	return sparkGame(scene.Ticklite(ticklite.Define[spark]("spark", ticklite.In(ticklite.Late), ticklite.Offset(1), ticklite.For(9))))
}

func hostSparks(run func(hosted.Batch) error) sim.Config {
	kind := hosted.Kind{Offset: 1, Lifetime: 9, Phase: int32(ticklite.Late), Methods: hosted.Calculate | hosted.Apply | hosted.Expire}
	return sparkGame(must(hosted.Ticklite("spark", sparkType, kind, run)))
}

func TestAKindIsItsGoTwin(t *testing.T) {
	for _, workers := range []int{1, 3} {
		config := hostSparks(runSparks)
		config.Workers = workers
		twin, host, onCaller := start(t, goSparks()), start(t, config), start(t, hosted.OnCaller(config))
		for tick := 1; tick <= 60; tick++ {
			for _, s := range []*sim.Sim{twin, host, onCaller} {
				check(t, s.StepWait(t.Context()))
			}
			switch tick % 20 {
			case 7:
				check(t, host.Rollback(host.Tick()-5))
				for range 5 {
					check(t, host.StepWait(t.Context()))
				}
			case 13:
				if changes := must(onCaller.Load(must(twin.Save()))); len(changes) > 0 {
					t.Fatalf("the twin's save had to be migrated: %v", changes)
				}
				must(twin.Load(must(host.Save())))
			}
			for _, s := range []*sim.Sim{host, onCaller} {
				if s.Hash() != twin.Hash() {
					t.Fatalf("tick %d with %d workers: %v", tick, workers, save.Diff(must(twin.Save()), must(s.Save())))
				}
			}
		}
		a, b := must(twin.Pin()), must(host.Pin())
		if !bytes.Equal(must(document.Export(a, document.Options{})), must(document.Export(b, document.Options{}))) {
			t.Error("the exports differ")
		}
		if count := endings.Get(b); slices.Contains(count[:], 0) {
			t.Errorf("the endings by reason are %v, want some of each", count)
		}
		a.Release()
		b.Release()
	}
}

func TestTheCheckerPassesASoundHostAndBlamesAnother(t *testing.T) {
	simtest.Check(t, func() sim.Config { return hostSparks(runSparks) }, simtest.Options{Ticks: 24, Seed: 1})

	var shared int64
	report, err := simtest.Run(t.Context(), func() sim.Config {
		return hostSparks(func(b hosted.Batch) error {
			if b.Method == hosted.Calculate {
				shared++
				copy(b.States[16:], words(shared))
			}
			return nil
		})
	}, simtest.Options{Ticks: 4, Seed: 1})
	if text := report.String(); err != nil || !strings.Contains(text, `"spark"`) || !strings.Contains(text, "seen[0]") {
		t.Errorf("got %v and a report that does not name the kind and its field:\n%s", err, text)
	}
}
