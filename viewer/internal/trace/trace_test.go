package trace

import (
	"bytes"
	"context"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func traced(t *testing.T, config sim.Config) (*sim.Sim, *Trace) {
	t.Helper()
	config.Logger = slog.New(slog.DiscardHandler)
	if config.Clock == nil {
		config.Clock = cadence.NewManualClock()
	}
	s := rig.New(t, config)
	tr := New(s)
	t.Cleanup(tr.Close)
	return s, tr
}

func stepTo(t *testing.T, s *sim.Sim, tick cadence.Tick) {
	t.Helper()
	for s.Tick() < tick {
		check(t, s.StepWait(t.Context()))
	}
}

func whole(tr *Trace) Timeline { return must(tr.Timeline(TimelineQuery{0, MaxSpan - 1})) }

var (
	total = attributes.DefineGlobal[int64]("total")
	mark  = attributes.DefineGlobal[int64]("mark")
	adder = ticklite.Define[add]("add")
	chore = harvester.DefineJob("chore", harvester.JobConfig{}, func(_ context.Context, w *harvester.Window, _ int64) error { return marks(w) })
)

// add sums the buttons, and by them starts and cancels jobs.
type add struct {
	Buttons int64
	Job     ticklite.ID
}

func (a *add) Calculate(v *ticklite.View) { a.Buttons = int64(v.Held(0).Buttons) }

func (a *add) Apply(w *ticklite.Writer) {
	attributes.AddGlobal(w, total, a.Buttons)
	switch a.Buttons {
	case 1:
		a.Job = chore.Start(w, 0, 5)
	case 2:
		w.Cancel(a.Job)
	}
}

// marks makes a number of requests that depends on the view.
func marks(w *harvester.Window) error {
	return w.Batch(0, func(b *harvester.Batch) {
		for i := range total.Get(w) % 5 {
			mark.Set(b, i)
		}
	})
}

func game() sim.Config {
	run := func(_ context.Context, w *harvester.Window) error { return marks(w) }
	return sim.Config{
		Definitions: []sim.Definition{total, mark, adder, chore},
		Systems:     []harvester.System{{Name: "a", Width: 4, Lag: 2, Run: run}, {Name: "b", Width: 3, Offset: 1, Mode: harvester.Owned, Run: run}},
		Setup:       func(w *ticklite.Writer) { adder.Add(w, add{}) },
	}
}

func press(t *testing.T, s *sim.Sim, button int) {
	t.Helper()
	var in ticklite.Input
	for range button {
		in.Held.Buttons++
	}
	check(t, s.StepWait(t.Context(), in))
}

// agrees compares the record with the state's own counts, which were base at its start.
func agrees(t *testing.T, s *sim.Sim, tr *Trace, from cadence.Tick, base []harvester.Stats) {
	t.Helper()
	line, now := whole(tr), s.Tick()
	if n := len(line.Ticks); n != int(now-from) || n > 0 && line.Ticks[n-1].Tick != now {
		t.Fatalf("at tick %d, from %d, the ticks are %v", now, from, line.Ticks)
	}
	view := must(s.Pin())
	defer view.Release()
	for i, stats := range s.Stats() {
		system, windows, requests, open := line.Systems[i], base[i].Windows, base[i].Requests, 0
		for _, w := range system.Windows {
			if w.Fate == "issued" {
				windows, requests = windows+1, requests+int64(must(tr.Window(WindowQuery{System: system.Name, View: w.View, Job: w.Job})).Total)
			}
			if w.Fate == "open" {
				open++
			}
			if w.Job != 0 && chore.Pending(view, ticklite.ID(w.Job)) != (w.Fate == "open") {
				t.Fatalf("at tick %d the state disagrees with job %+v", now, w)
			}
		}
		wantOpen := map[string]bool{"a": now%4 >= 2, "b": now >= 1}[system.Name]
		if windows != stats.Windows || requests != stats.Requests || system.Mode != "job" && (open > 1 || (open == 1) != wantOpen) {
			t.Fatalf("at tick %d the state has %+v, and the record %+v", now, stats, system)
		}
	}
	series := tr.History(HistoryQuery{}).Series
	sums := series[slices.IndexFunc(series, func(s Series) bool { return s.Name == "total" })]
	for i, tick := range sums.Ticks {
		if past, err := s.PinAt(tick); err == nil {
			if want := total.Get(past); sums.Values[i] != float64(want) {
				t.Fatalf("at tick %d the total of tick %d is %v, want %d", now, tick, sums.Values[i], want)
			}
			past.Release()
		}
	}
	if last := sums.Ticks[len(sums.Ticks)-1]; last != now {
		t.Fatalf("at tick %d the history ends at %d", now, last)
	}
}

func TestTheRecordFollowsRollbacksAndLoadsAndChangesNoHash(t *testing.T) {
	s, tr := traced(t, game())
	quiet := game()
	quiet.Logger = slog.New(slog.DiscardHandler)
	twin, random := rig.New(t, quiet), rand.New(rand.NewPCG(1, 2))
	ctx, stop := context.WithCancel(t.Context())
	var page sync.WaitGroup
	defer page.Wait()
	defer stop()
	turn := make(chan struct{}, 1)
	page.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-turn:
				whole(tr)
				tr.History(HistoryQuery{ID: entity.ID(1)})
				must(tr.Window(WindowQuery{System: "a", View: s.Tick() / 4 * 4}))
			}
		}
	})
	file, from, base := must(s.Save()), cadence.Tick(0), s.Stats()
	for i := range 190 {
		select {
		case turn <- struct{}{}:
		default:
		}
		switch button := random.IntN(4); {
		case i%100 == 40:
			file = must(s.Save())
		case i%100 == 70:
			must(s.Load(file))
			must(twin.Load(file))
			from, base = s.Tick(), s.Stats()
		case random.IntN(8) == 0:
			to := max(from, s.Tick()-cadence.Tick(random.IntN(7)))
			check(t, s.Rollback(to))
			check(t, twin.Rollback(to))
		default:
			press(t, s, button)
			press(t, twin, button)
		}
		if agrees(t, s, tr, from, base); s.Hash() != twin.Hash() {
			t.Fatalf("the hashes differ at tick %d", s.Tick())
		}
	}
}

func TestATraceStartsWithTheOpenWindowsAndEndsAlone(t *testing.T) {
	s, first := traced(t, game())
	stepTo(t, s, 6)
	second, base := New(s), s.Stats()
	defer second.Close()
	agrees(t, s, second, 6, base)
	first.Close()
	stepTo(t, s, 12)
	agrees(t, s, second, 6, base)
	if n := len(whole(first).Ticks); n != 6 {
		t.Errorf("the closed trace has %d ticks, want 6", n)
	}
}

func TestAfterASeekTheRecordIsOfTheReplay(t *testing.T) {
	s, live := traced(t, game())
	var file bytes.Buffer
	recorder := must(replay.Record(&file, s, replay.Options{KeyframeEvery: 50}))
	for i := range 140 {
		press(t, s, i*i%7)
	}
	check(t, recorder.Close())
	config := game()
	config.Logger = slog.New(slog.DiscardHandler)
	player := must(replay.NewPlayer(must(replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))), config))
	defer player.Close()
	tr := New(player.Sim())
	defer tr.Close()
	for _, to := range []cadence.Tick{130, 20, 75, 68} {
		check(t, player.Seek(t.Context(), to, nil))
		line := whole(tr)
		same(t, line.Ticks[len(line.Ticks)-1].Tick, to)
		for _, system := range line.Systems[:2] {
			issued := slices.DeleteFunc(system.Windows, func(w Life) bool { return w.Fate != "issued" })
			if last := issued[len(issued)-1].Issued; last > to || last <= to-cadence.Tick(system.Width) {
				t.Errorf("at tick %d, %s last issued at %d", to, system.Name, last)
			}
			for _, w := range issued {
				q := WindowQuery{System: system.Name, View: w.View}
				same(t, must(tr.Window(q)), must(live.Window(q)))
			}
		}
	}
}

func TestRecordingAStepAllocatesNothing(t *testing.T) {
	s, _ := traced(t, sim.Config{})
	stepTo(t, s, 100)
	if n := testing.AllocsPerRun(100, func() { check(t, s.Step()) }); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func BenchmarkEmptyStep(b *testing.B) {
	for _, name := range []string{"alone", "traced"} {
		b.Run(name, func(b *testing.B) {
			s := must(sim.New(sim.Config{}))
			defer s.Close()
			if name == "traced" {
				defer New(s).Close()
			}
			for b.Loop() {
				if err := s.Step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
