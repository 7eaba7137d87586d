package replay

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/sim"
)

func TestSeekPlaysOnlyFromTheNearestKeyframe(t *testing.T) {
	onBothSolvers(t, func(t *testing.T, solver physics.Solver) {
		want := hashesTo(t, game(solver, 0), 100)
		other := game(solver, 0)
		other.Setup, other.Seed, other.Workers, other.History = nil, 99, 3, 50
		p := play(t, tape(t, start(t, game(solver, 0)), 100, 45), other)
		realm := must(p.Sim().Realm(0))
		for _, seek := range [][2]cadence.Tick{{7, 7}, {40, 33}, {93, 3}, {92, 2}, {45, 0}, {44, 44}, {89, 44}, {0, 0}, {100, 0}} {
			var played cadence.Tick
			ok(p.Seek(t.Context(), seek[0], func(cadence.Tick) { played++ }))
			if p.Sim().Hash() != want[seek[0]] || played != seek[1] || realm.Tick() != seek[0] {
				t.Errorf("seek to %d: at tick %d after %d steps", seek[0], realm.Tick(), played)
			}
		}
		if err := p.Step(t.Context()); !errors.Is(err, io.EOF) {
			t.Errorf("past the end: got %v", err)
		}
	})
}

func TestThePlayerRefusesBadMoves(t *testing.T) {
	p := play(t, tape(t, start(t, plainGame()), 30, 0), plainGame())
	ctx, stop := context.WithCancel(t.Context())
	err := p.FastForward(ctx, 30, func(tick cadence.Tick) {
		if tick == 9 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || p.Sim().Tick() != 9 {
		t.Fatalf("at tick %d: %v", p.Sim().Tick(), err)
	}
	wantError(t, p.Seek(t.Context(), 31, nil), "use 0 to 30")
	wantError(t, p.Seek(t.Context(), -1, nil), "use 0 to 30")
	wantError(t, p.FastForward(t.Context(), 8, nil), "use Seek")
	ok(p.Sim().Rollback(5))
	wantError(t, p.Step(t.Context()), "call Seek")
	ok(p.Seek(t.Context(), 29, nil))
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want %q in: %v", part, err)
		}
	}
}

func TestAFailedStepCanBeTriedAgain(t *testing.T) {
	config, failed := plainGame(), false
	tax := config.Systems[0].Run
	config.Systems[0].Run = func(ctx context.Context, w *harvester.Window) error {
		if w.Due() == 12 && !failed {
			failed = true
			return errors.New("out to lunch")
		}
		return tax(ctx, w)
	}
	p := play(t, tape(t, start(t, plainGame()), 30, 0), config)
	wantError(t, p.FastForward(t.Context(), 30, nil), "tick 12", "out to lunch")
	ok(p.FastForward(t.Context(), 30, nil))
}

func TestOtherRulesAreRefusedByName(t *testing.T) {
	r := must(read(tape(t, start(t, plainGame()), 4, 0)))
	for want, change := range map[string]func(*sim.Config){
		`version was "1" and is now "2"`: func(c *sim.Config) { c.Version = "2" },
		`solver was "portable"`:          func(c *sim.Config) { c.Physics.Solver = chipmunk.Solver() },
		"attribute coins was":            func(c *sim.Config) { c.Definitions[0] = attributes.Define[string]("coins") },
		"system taxman is gone":          func(c *sim.Config) { c.Systems = nil },
	} {
		config := plainGame()
		change(&config)
		_, err := NewPlayer(r, config)
		wantError(t, err, "the rules differ", want)
	}
}

func TestCheckingTheRulesDoesNotCloseASystem(t *testing.T) {
	config, closes := plainGame(), 0
	config.Systems[0].Close = func() error { closes++; return nil }
	if ok(play(t, tape(t, start(t, plainGame()), 4, 0), config).Close()); closes != 1 {
		t.Errorf("it was closed %d times", closes)
	}
}

func TestAMismatchNamesItsTickFragmentsAndFields(t *testing.T) {
	onBothSolvers(t, func(t *testing.T, solver physics.Solver) {
		data := tape(t, start(t, game(solver, 0)), 60, 24)
		for cheat, want := range map[cadence.Tick][]string{
			24: {"fields at tick 24", `system "taxman"`, "attributes/coins, entity 1v1"},
			36: {"fields later, at tick 4", "attributes/coins, entity 1v1"},
		} {
			p := play(t, data, game(solver, cheat))
			err := p.FastForward(t.Context(), 60, nil)
			m, is := errors.AsType[*Mismatch](err)
			if !is || m.Tick != cheat || !slices.Equal(m.Fragments, []string{"attributes/coins", "blocks/taxman"}) {
				t.Fatalf("got %v", err)
			}
			wantError(t, m, want...)
			if p.Sim().Tick() != cheat || hex(p.Sim().Hash()) != m.B || !errors.Is(p.Step(t.Context()), m) {
				t.Errorf("the player is at tick %d", p.Sim().Tick())
			}
			ok(p.Seek(t.Context(), 55, nil))
		}
	})
}

func TestAMismatchWithNoKeyframeAfterItSaysSo(t *testing.T) {
	data := tape(t, start(t, plainGame()), 60, 0)
	p := play(t, data[:len(data)-100], game(nil, 36))
	wantError(t, p.FastForward(t.Context(), 60, nil), "tick 36", "blocks/taxman", "no keyframe follows")
}
