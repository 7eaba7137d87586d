package replay

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestRollbacksLeaveNoTraceInTheBytes(t *testing.T) {
	onBothSolvers(t, func(t *testing.T, solver physics.Solver) {
		want := tape(t, start(t, game(solver, 0)), 70, 20)
		var got bytes.Buffer
		s := start(t, game(solver, 0))
		r := must(Record(&got, s, Options{Meta: map[string]string{"title": "ball"}, KeyframeEvery: 20}))
		for tick := range cadence.Tick(70) {
			for range 1 + tick%8 {
				ok(s.StepWait(t.Context(), ticklite.Input{Orders: []ticklite.Order{tip.Order(999)}}))
			}
			ok(s.Rollback(tick))
			runTo(t, s, tick+1)
		}
		if ok(r.Close()); !bytes.Equal(got.Bytes(), want) {
			t.Error("the recording is not that of a straight run")
		}
		if info := verify(t, got.Bytes(), game(solver, 0)); !slices.Equal(info.Keyframes, []cadence.Tick{0, 20, 40, 60, 70}) || info.CutOff {
			t.Errorf("got %+v", info)
		}
	})
}

func TestARollbackBehindTheStartMovesIt(t *testing.T) {
	var out bytes.Buffer
	s := start(t, plainGame())
	runTo(t, s, 22)
	r := must(Record(&out, s, Options{}))
	runTo(t, s, 24)
	ok(s.Rollback(17))
	runTo(t, s, 40)
	ok(r.Close())
	if info := verify(t, out.Bytes(), plainGame()); info.Start.Tick != 17 || info.Last != 40 {
		t.Errorf("it holds ticks %d to %d", info.Start.Tick, info.Last)
	}
}

func TestARecordingOfNoStepsPlays(t *testing.T) {
	s := start(t, plainGame())
	runTo(t, s, 13)
	if info := verify(t, tape(t, s, 13, 0), plainGame()); info.Start.Tick != 13 || info.Last != 13 || len(info.Keyframes) != 1 {
		t.Errorf("got %+v", info)
	}
}

func TestInputsAreCopied(t *testing.T) {
	var out bytes.Buffer
	s := start(t, plainGame())
	r := must(Record(&out, s, Options{}))
	inputs := []ticklite.Input{{Orders: []ticklite.Order{tip.Order(1)}}}
	for range 5 {
		ok(s.StepWait(t.Context(), inputs...))
		inputs[0].Held.Buttons++
		inputs[0].Orders[0].Data[0]++
	}
	ok(r.Close())
	verify(t, out.Bytes(), plainGame())
}

func TestItStartsAndClosesWhileTheBusyWorkerRuns(t *testing.T) {
	config := plainGame()
	config.Rate, config.FrameRate = 1000, 1000
	s, ticks := start(t, config), make(chan struct{})
	worker := must(s.Start(sim.WorkerConfig{Inputs: script, Spin: cadence.NoSpin, Stepped: func(cadence.Tick, time.Duration) {
		select {
		case ticks <- struct{}{}:
		default:
		}
	}}))
	<-ticks
	var out bytes.Buffer
	r := must(Record(&out, s, Options{KeyframeEvery: 3}))
	for range 20 {
		<-ticks
	}
	ok(r.Close())
	ok(worker.Stop())
	if info := verify(t, out.Bytes(), config); info.Start.Tick == 0 || info.Last < info.Start.Tick+19 {
		t.Errorf("it holds ticks %d to %d", info.Start.Tick, info.Last)
	}
}

func TestALoadEndsTheRecording(t *testing.T) {
	var out bytes.Buffer
	s := start(t, plainGame())
	early := must(s.Save())
	r := must(Record(&out, s, Options{KeyframeEvery: 20}))
	runTo(t, s, 45)
	must(s.Load(early))
	runTo(t, s, 60)
	if err := r.Err(); !errors.Is(err, ErrLoaded) || !strings.Contains(err.Error(), "tick 45") || !errors.Is(r.Close(), ErrLoaded) {
		t.Errorf("got %v", err)
	}
	if info := verify(t, out.Bytes(), plainGame()); info.Last != 45 || info.CutOff {
		t.Errorf("got %+v", info)
	}
}

var errFull = errors.New("the disk is full")

// disk takes so many bytes.
type disk struct {
	data []byte
	room int
}

func (d *disk) Write(p []byte) (int, error) {
	n := min(len(p), d.room-len(d.data))
	if d.data = append(d.data, p[:n]...); n < len(p) {
		return n, errFull
	}
	return n, nil
}

func TestAWriteErrorDoesNotStopTheGame(t *testing.T) {
	for _, room := range []int{0, 30_000} {
		out, s := &disk{room: room}, start(t, plainGame())
		r := must(Record(out, s, Options{KeyframeEvery: 1}))
		runTo(t, s, 200)
		if !errors.Is(r.Err(), errFull) || !errors.Is(r.Close(), errFull) {
			t.Errorf("room for %d: got %v", room, r.Err())
		}
		if room > 0 && !verify(t, out.data, plainGame()).CutOff {
			t.Error("it is not cut off")
		}
	}
}

func TestAStuckWriterHoldsABoundedQueueAndLosesNothing(t *testing.T) {
	for _, test := range []struct{ keyframeEvery, ticks int }{{1, queuedKeyframes}, {1 << 20, queuedRecords * 30}} {
		in, out := io.Pipe()
		s := start(t, plainGame())
		r := must(Record(out, s, Options{KeyframeEvery: test.keyframeEvery}))
		goal := cadence.Tick(test.ticks + 100)
		go func() {
			runTo(t, s, goal)
			out.CloseWithError(r.Close())
		}()
		for len(r.out.queue) < queuedRecords && len(r.out.keyframes) < queuedKeyframes {
			runtime.Gosched()
		}
		if held := int(s.Tick()) - plainGame().History; held > test.ticks {
			t.Errorf("%d final ticks are held, want up to %d", held, test.ticks)
		}
		if last := must(read(must(io.ReadAll(in)))).Last; last != goal {
			t.Errorf("it ends at tick %d", last)
		}
	}
}

func TestRecordRefuses(t *testing.T) {
	s := start(t, plainGame())
	if _, err := Record(io.Discard, s, Options{KeyframeEvery: -1}); err == nil {
		t.Error("a negative interval was taken")
	}
	for range shadow.MaxViews {
		defer must(s.Pin()).Release()
	}
	if _, err := Record(io.Discard, s, Options{}); err == nil || !strings.Contains(err.Error(), "held views") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, name := range []string{"plain", "recorded"} {
		b.Run(name, func(b *testing.B) {
			config := plainGame()
			config.Systems = nil
			s, inputs := start(b, config), script(6)
			inputs[0].Held.Sticks[0].X = 0
			if name == "recorded" {
				defer must(Record(io.Discard, s, Options{KeyframeEvery: 1 << 30})).Close() //nolint:errcheck // Discard cannot fail
			}
			b.ReportAllocs()
			for b.Loop() {
				ok(s.Step(inputs...))
			}
		})
	}
}
