package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// Run shows a game that the viewer itself steps, in real time and with no inputs:
// from its start, or paused at a save if from is not nil.
//
// The page can add a delay to each system that has a Run function. The first time
// it does, game is called again for a twin with no delay, which starts from a save
// of the shown game and is compared with it at every tick. So each call of game
// must make systems that share no memory with another call's.
func Run(game func() sim.Config, from *save.File, o Options) (*Viewer, error) {
	if err := o.checkOwn(game); err != nil {
		return nil, err
	}
	config := o.configure(game)
	r := &run{game: func() sim.Config { return o.configure(game) }, caveat: caveatOf(config.Systems)}
	clock := o.clock()
	config.Systems = slices.Clone(config.Systems)
	for i := range config.Systems {
		r.delayable = r.slow(&config.Systems[i], clock) || r.delayable
	}
	var err error
	if from == nil {
		r.sim, err = sim.New(config)
	} else {
		r.sim, _, err = sim.Open(config, from)
	}
	if err != nil {
		return nil, err
	}
	st := newStage("", r.sim)
	if r.driver, err = drive(reel{tick: r.sim.Tick, step: r.step}, rateOf(config), from != nil, clock); err != nil {
		st.trace.Close()
		return nil, errors.Join(err, r.sim.Close())
	}
	return newViewer("run", o, r, st), nil
}

func rateOf(config sim.Config) int { return cmp.Or(config.Rate, cadence.DefaultRate) }

type run struct {
	game      func() sim.Config
	sim       *sim.Sim
	driver    *driver
	delayable bool
	caveat    string
	delay     atomic.Int64 // a time.Duration

	starting sync.Mutex
	twin     atomic.Pointer[twin]
}

// slow makes a system wait out the delay before it thinks, if it can.
func (r *run) slow(system *harvester.System, clock cadence.Clock) bool {
	think := system.Run
	if think == nil {
		return false
	}
	// The delay alone must not make a system time out.
	if timeout := cmp.Or(system.Timeout, harvester.DefaultTimeout); timeout > 0 {
		system.Timeout = max(timeout, timeout+maxDelayMs*time.Millisecond)
	}
	system.Run = func(ctx context.Context, w *harvester.Window) error {
		if delay := time.Duration(r.delay.Load()); delay > 0 {
			over, stop := clock.After(delay)
			defer stop()
			select {
			case <-over:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return think(ctx, w)
	}
	return true
}

// caveatOf says what the comparison with a twin cannot promise for these systems.
func caveatOf(systems []harvester.System) string {
	for _, system := range systems {
		if system.Mode == harvester.Owned {
			return fmt.Sprintf("System %q is owned: it need not repeat itself, and a late block may be dropped or deferred, so the twin may differ.", system.Name)
		}
	}
	for _, system := range systems {
		if system.Inbox != nil {
			return fmt.Sprintf("System %q is served through an inbox, and is not delayed.", system.Name)
		}
	}
	return ""
}

func (r *run) step(ctx context.Context) error {
	if err := r.sim.StepWait(ctx); err != nil {
		return err
	}
	if t := r.twin.Load(); t != nil {
		t.follow(ctx, mark{r.sim.Tick(), r.sim.Hash()})
	}
	return nil
}

func (r *run) control(c command) error {
	if c.DelayMs == nil {
		return r.driver.control(c)
	}
	r.starting.Lock()
	defer r.starting.Unlock()
	if r.twin.Load() == nil {
		config := r.game() // before any step can wait for the twin, as this may be slow or panic
		// The twin is told of steps from before the save is made, so it misses none.
		t := newTwin()
		r.twin.Store(t)
		if err := t.start(config, r.sim); err != nil {
			r.twin.Store(nil)
			return fmt.Errorf("cannot start the twin: %w", err)
		}
	}
	r.delay.Store(int64(*c.DelayMs * float64(time.Millisecond)))
	return nil
}

func (r *run) describe(s *status) {
	r.driver.describe(s)
	if s.Can.Delay = r.delayable; !r.delayable {
		return
	}
	s.Twin = &twinStatus{DelayMs: float64(r.delay.Load()) / float64(time.Millisecond), MaxDelayMs: maxDelayMs, Note: r.caveat}
	if t := r.twin.Load(); t != nil {
		t.describe(s)
	}
}

func (r *run) close() error {
	r.driver.close()
	err := r.sim.Close()
	if t := r.twin.Load(); t != nil {
		err = errors.Join(err, t.close())
	}
	return err
}
