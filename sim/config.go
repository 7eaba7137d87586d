package sim

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Defaults and limits of the local settings.
const (
	DefaultHistory = 32
	MaxHistory     = 1 << 16
	MaxWorkers     = 256
	MaxJitter      = time.Second
)

// Definition is an attribute, a ticklite kind, a command or a cue.
type Definition = state.Definition

// Config describes a simulation. The zero Config is an empty world at 120 Hz.
type Config struct {
	// The rules. Peers with the same rules and inputs get the same hashes.

	// Version is the game's own. Code is not part of the rules' fingerprint, so
	// change this when a change of code changes results.
	Version string
	// Rate is the ticks in a second, 1 to 1,000. The default is 120.
	Rate int
	// Seed keys every random number.
	Seed uint64
	// Definitions lists every attribute, kind, command and cue, in any order.
	Definitions []Definition
	// Systems are the outside systems, in any order.
	Systems []harvester.System
	// Physics sets gravity, the solver (by default the portable one) and how far
	// back queries may look.
	Physics physics.Config
	// InputLookback is how many ticks behind its own a reader may see inputs.
	InputLookback int
	// Setup makes state 0.
	Setup func(w *ticklite.Writer)

	// Renames lets a save of an earlier version load. It maps an old name to the
	// new one, for a definition ("hp": "health") or a field ("burn.Dmg": "Damage").
	Renames map[string]string

	// Local settings, which never affect a result.

	// Workers is how many goroutines share a step, and how many a system's
	// FanOut takes by default. The default is one for each CPU, up to 8.
	Workers int
	// History is how many ticks back the host may roll back, pin a view or trail a
	// realm. The default is DefaultHistory.
	History int
	// Follower keeps this simulation from running its owned systems. Their blocks
	// come through Sim.Accept, as when a replay is played. See also Sim.Own.
	Follower bool
	// FrameRate is the lowest that the host expects, 60 by default. A system that
	// gets less than two such frames to think draws a warning.
	FrameRate int
	// Jitter delays each window by a truly random time up to this, and shuffles
	// the agents of FanOut. It tests that timing does not matter.
	Jitter time.Duration
	// Clock paces the busy worker and times systems. The default is the system's.
	Clock cadence.Clock
	// Logger takes warnings, and at the debug level the timing of each window.
	// The default is slog.Default.
	Logger *slog.Logger
}

func (c Config) withDefaults() Config {
	// A load builds the parts again, by when the caller may have reused these.
	c.Definitions, c.Systems, c.Renames = slices.Clone(c.Definitions), slices.Clone(c.Systems), maps.Clone(c.Renames)
	c.Rate = cmp.Or(c.Rate, cadence.DefaultRate)
	c.Workers = cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), 8))
	c.History = cmp.Or(c.History, DefaultHistory)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if c.Clock == nil {
		c.Clock = cadence.SystemClock()
	}
	if c.Physics.Solver == nil {
		c.Physics.Solver = portable.Solver()
	}
	return c
}

func (c Config) check() error {
	return errors.Join(
		inRange("Rate", c.Rate, cadence.MaxRate),
		inRange("Workers", c.Workers, MaxWorkers),
		inRange("History", c.History, MaxHistory),
		inRange("FrameRate", c.FrameRate, cadence.MaxRate),
		inRange("Jitter", c.Jitter, MaxJitter),
	)
}

func inRange[T int | time.Duration](field string, value, most T) error {
	if value < 0 || value > most {
		return fmt.Errorf("Config.%s is %v: use up to %v, or 0 for the default", field, value, most)
	}
	return nil
}
