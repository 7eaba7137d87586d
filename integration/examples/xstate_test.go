package examples_test

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	sentryTicks = 600
	aimTicks    = 24
)

// moment is a state of the xstate example, with what the sentry ann is doing in it.
type moment struct {
	hash            uint64
	state           string
	shots           int64
	caught, escaped int64
	runnerY         fixed.Q32
}

// sentries is the xstate example, and each state of a straight run of it.
type sentries struct {
	level *scene.Scene
	want  []moment
}

func (g sentries) moment(t *testing.T, s *sim.Sim) moment {
	t.Helper()
	return read(t, s, func(v *shadow.View) moment {
		m := moment{
			hash:    v.Hash(),
			caught:  defined[attributes.Global[int64]](t, g.level, "caught").Get(v),
			escaped: defined[attributes.Global[int64]](t, g.level, "escaped").Get(v),
		}
		for id, name := range scene.Name.All(v) {
			switch name {
			case "ann":
				var snapshot struct{ Value string }
				if brain := defined[attributes.Attribute[string]](t, g.level, "brain").Get(v, id); brain != "" {
					must(t, json.Unmarshal([]byte(brain), &snapshot))
				}
				m.state, m.shots = snapshot.Value, defined[attributes.Attribute[int64]](t, g.level, "shots").Get(v, id)
			case "fox":
				m.runnerY = v.Physics().Position(id).Y
			}
		}
		return m
	})
}

// follow steps to a tick, and checks each state against the straight run's.
func (g sentries) follow(t *testing.T, s *sim.Sim, to cadence.Tick) {
	t.Helper()
	for s.Tick() < to {
		must(t, s.StepWait(t.Context()))
		if got, want := g.moment(t, s), g.want[s.Tick()]; got != want {
			t.Fatalf("tick %d is %+v, and in a straight run %+v", s.Tick(), got, want)
		}
	}
}

// firstShot returns the tick at which ann began to aim her first shot, and that of the shot.
func (g sentries) firstShot(t *testing.T) (aim, shot cadence.Tick) {
	t.Helper()
	i := slices.IndexFunc(g.want, func(m moment) bool { return m.shots > 0 })
	if i < 0 {
		t.Fatal("ann never fires")
	}
	for shot = cadence.Tick(i); g.want[i-1].state == "aiming"; {
		i--
	}
	return cadence.Tick(i), shot
}

func saved(t *testing.T, s *sim.Sim) *save.File {
	t.Helper()
	file, err := s.Save()
	must(t, err)
	var data bytes.Buffer
	must(t, file.Write(&data))
	file, err = save.Read(&data)
	must(t, err)
	return file
}

func TestXState(t *testing.T) {
	t.Parallel()
	g := sentries{level: example(t, "xstate", "xstate")}
	s := start(t, g.level.Config())
	for tick := range cadence.Tick(sentryTicks + 1) {
		stepTo(t, s, tick)
		g.want = append(g.want, g.moment(t, s))
	}
	if end := g.want[sentryTicks]; end.caught == 0 || end.escaped == 0 {
		t.Fatalf("the game is one-sided: %+v", end)
	}
	t.Run("random delays", g.randomDelays)
	t.Run("save and load", g.saveAndLoad)
	t.Run("rollback", g.rollback)
	t.Run("restored in a wait", g.restoredInAWait)
}

func (g sentries) randomDelays(t *testing.T) {
	config := g.level.Config()
	config.Jitter = 5 * time.Millisecond
	g.follow(t, start(t, config), sentryTicks)
}

// Each load goes back from a future that the program has seen, to another tick of a window.
func (g sentries) saveAndLoad(t *testing.T) {
	s := start(t, g.level.Config())
	for tick := cadence.Tick(0); tick+40 <= sentryTicks; tick += 41 {
		g.follow(t, s, tick)
		file := saved(t, s)
		g.follow(t, s, tick+40)
		_, err := s.Load(file)
		must(t, err)
	}
	g.follow(t, s, sentryTicks)
}

func (g sentries) rollback(t *testing.T) {
	const depth = 30
	config := g.level.Config()
	var again atomic.Int64
	run := config.Systems[0].Run
	config.Systems[0].Run = func(ctx context.Context, w *harvester.Window) error {
		if w.Report().Break == harvester.RolledBack {
			again.Add(1)
		}
		return run(ctx, w)
	}
	s := start(t, config)

	var up ticklite.Input
	up.Held.Sticks[0].Y = fixed.One
	var rollbacks, steered int64
	for tick := cadence.Tick(0); tick+depth <= sentryTicks; tick += depth + 3 {
		g.follow(t, s, tick)
		stepTo(t, s, tick+depth, up)
		if g.moment(t, s).runnerY != g.want[s.Tick()].runnerY {
			steered++
		}
		must(t, s.Rollback(tick))
		rollbacks++
	}
	g.follow(t, s, sentryTicks)
	if steered < rollbacks/2 || again.Load() < rollbacks {
		t.Errorf("of %d wrong futures, %d moved the fox, and %d made the system run again", rollbacks, steered, again.Load())
	}
}

func (g sentries) restoredInAWait(t *testing.T) {
	aim, shot := g.firstShot(t)
	if shot-aim != aimTicks {
		t.Fatalf("ann aims at tick %d and fires at %d, want %d ticks between", aim, shot, aimTicks)
	}
	s := start(t, g.level.Config())
	g.follow(t, s, aim+10)
	file := saved(t, s)
	must(t, s.Close())

	// A new simulation has a new Node, which knows only what the save holds.
	restored, _, err := sim.Open(g.level.Config(), file)
	must(t, err)
	defer restored.Close()
	if m := g.moment(t, restored); m.state != "aiming" || m.shots != 0 {
		t.Fatalf("restored as %+v, want her still aiming", m)
	}
	g.follow(t, restored, shot)
	g.follow(t, restored, sentryTicks)
}
