package process_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func straightHash(t *testing.T) uint64 {
	s := start(t, game(child("good")))
	must(t, runTo(t, s, 40))
	if got := scoreOf(t, s); got != 1+2+3+4+5 {
		t.Fatalf("the score is %d", got)
	}
	return s.Hash()
}

func TestAFaultIssuesNothingAndARestartCarriesOn(t *testing.T) {
	want := straightHash(t)
	for role, cause := range map[string]string{
		"crash":           "exit status 3",
		"junk":            `"Loading model...", which is not a JSON object`,
		"error":           "no model file",
		"bad request":     `batches[1].requests[0].global: unknown global "scor": did you mean "score"?`,
		"flood":           "a message of over 16 MiB",
		"flood of blanks": "a message of over 16 MiB",
		"flood of stderr": "over 16 MiB to standard error",
	} {
		t.Run(role, func(t *testing.T) {
			s := start(t, game(child(role, onceKey+"="+filepath.Join(t.TempDir(), "once"))))
			err := runTo(t, s, 40)
			wantError(t, err, `system "ai"`, cause, "last words")
			if text := err.Error(); len(text) > 3000 || strings.Contains(text, "\x1b") {
				t.Errorf("the error has %d bytes, or an escape code", len(text))
			}
			if s.Tick() != 15 || scoreOf(t, s) != 1 {
				t.Errorf("it stopped at tick %d with a score of %d", s.Tick(), scoreOf(t, s))
			}
			if must(t, runTo(t, s, 40)); s.Hash() != want {
				t.Error("the hash is not that of a run with no fault")
			}
		})
	}
}

func exists(path string) func() bool {
	return func() bool {
		_, err := os.Stat(path)
		return err == nil
	}
}

func TestAHangTimesOut(t *testing.T) {
	hung, clock := filepath.Join(t.TempDir(), "hung"), cadence.NewManualClock()
	c := child("hang", onceKey+"="+hung+".once", pidsKey+"="+hung)
	c.Clock, c.Timeout = clock, 3*time.Second
	s := start(t, game(c))
	must(t, runTo(t, s, 15))
	eventually(t, "the hang", exists(hung))
	clock.Advance(c.Timeout)
	err := runTo(t, s, 40)
	if wantError(t, err, `system "ai"`, "after 3s", "last words"); !errors.Is(err, harvester.ErrTimeout) {
		t.Error("the error is not ErrTimeout")
	}
	if must(t, runTo(t, s, 40)); s.Hash() != straightHash(t) {
		t.Error("the hash is not that of a run with no fault")
	}
}

func TestCloseEndsAHungChildWithoutItsTimeout(t *testing.T) {
	hung := filepath.Join(t.TempDir(), "hung")
	c := child("hang", pidsKey+"="+hung)
	c.Clock = cadence.NewManualClock()
	s := start(t, game(c))
	must(t, runTo(t, s, 15))
	eventually(t, "the hang", exists(hung))
	must(t, s.Close())
}

func TestAChildThatDoesNotReadCannotBlockAWrite(t *testing.T) {
	deaf, clock := filepath.Join(t.TempDir(), "deaf"), cadence.NewManualClock()
	c := child("deaf", pidsKey+"="+deaf)
	c.Clock = clock
	config := game(c)
	config.Setup = func(w *ticklite.Writer) {
		for range 20_000 { // far more than a pipe holds
			w.Spawn()
		}
	}
	s := start(t, config)
	must(t, runTo(t, s, 7))
	eventually(t, "the child to stop reading", exists(deaf))
	clock.Advance(harvester.DefaultTimeout)
	wantError(t, runTo(t, s, 8), "reads its input")
}

func TestRestartsAreBounded(t *testing.T) {
	clock := cadence.NewManualClock()
	c := child("crash")
	c.Clock = clock
	s := start(t, game(c))
	for range process.MaxStarts {
		if err := runTo(t, s, 40); err == nil || strings.Contains(err.Error(), "was started") {
			t.Fatalf("want a crash, got %v", err)
		}
		clock.Advance(time.Second)
	}
	wantError(t, runTo(t, s, 40), "started 5 times in 10s", "again for 5s", "last words")
	clock.Advance(5 * time.Second)
	if err := runTo(t, s, 40); err == nil || strings.Contains(err.Error(), "was started") {
		t.Fatalf("want a crash, got %v", err)
	}
}

func TestTheSnapshotCrossesRollbacksAndLoads(t *testing.T) {
	want, config := straightHash(t), game(child("good"))
	s := start(t, config)
	must(t, runTo(t, s, 20))
	file, err := s.Save()
	must(t, err)
	finish := func(after string) {
		if must(t, runTo(t, s, 40)); s.Hash() != want {
			t.Errorf("the hash differs after %s", after)
		}
	}
	finish("a save")
	_, err = s.Load(file)
	must(t, err)
	finish("a load")

	must(t, s.Close())
	s = start(t, config)
	must(t, runTo(t, s, 16))
	must(t, s.Rollback(7))
	must(t, s.StepWait(t.Context(), ticklite.Input{Held: ticklite.Held{Buttons: 1}}))
	must(t, runTo(t, s, 17))
	must(t, s.Rollback(7))
	finish("rollbacks, in a second simulation")

	s, _, err = sim.Open(game(child("good")), file)
	must(t, err)
	defer s.Close()
	finish("a save was opened")
}

func TestOneSystemServesOneSimulation(t *testing.T) {
	config := game(child("good"))
	must(t, runTo(t, start(t, config), 8))
	wantError(t, runTo(t, start(t, config), 8), "another simulation")
}

func TestAFollowerStartsNothing(t *testing.T) {
	config := game(process.Config{Name: "ai", Mode: harvester.Owned, Command: []string{filepath.Join(t.TempDir(), "absent")}})
	config.Follower = true
	follower := start(t, config)
	must(t, runTo(t, follower, 40))
	must(t, follower.Close())
	config.Follower = false
	wantError(t, runTo(t, start(t, config), 40), "cannot be started", "absent")
}

func TestABadConfigFailsItsWindows(t *testing.T) {
	for want, c := range map[string]process.Config{
		"no program":     {},
		"keep one":       {Command: []string{"a"}, URL: "ws://127.0.0.1"},
		"ws://localhost": {URL: "127.0.0.1"},
		"timeout":        {Command: []string{"a"}, Timeout: -1},
		"zero byte":      {Command: []string{"a\x00"}},
		"at most 256":    {Command: strings.Fields(strings.Repeat("a ", 257))},
	} {
		c.Name = "ai"
		wantError(t, runTo(t, start(t, game(c)), 8), want)
	}
}

func BenchmarkWindow(b *testing.B) {
	c := child("good")
	c.Width = 1
	s := start(b, game(c))
	for b.Loop() {
		must(b, s.StepWait(b.Context()))
	}
}
