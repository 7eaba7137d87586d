package sim

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/ticklite"
)

// MaxParts is the most parts that a Budget may cut a step into.
const MaxParts = 1 << 16

// wholeStep is the sum of a step's shares. It is MaxParts squared, so that n
// shares, each rounded up, reach it and n-1 do not.
const wholeStep = 1 << 32

// ErrMidStep is the error of what must wait for the step that Begin started.
var ErrMidStep = errors.New("a step is under way: Continue until it is done, or give it up with Rollback")

// Budget is how much of a step one call of Continue may do. With both fields set
// it stops at whichever comes first, and with neither it finishes the step.
type Budget struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	// Parts makes the call do one of this many equal shares of the step's pieces,
	// so that the step is done on just that call.
	Parts int
	// Time ends the call after the first piece that ends this late on Config.Clock.
	Time time.Duration
}

// spread is a step that is taken in pieces: Calculate for each page of ticklites,
// Apply for each, the stages of physics, and the commit.
type spread struct {
	begun  bool
	inputs []ticklite.Input
	orders []ticklite.Order // the memory of the inputs' orders
	data   []byte           // and of those orders' data

	pages, done int
	shares      int64 // given so far, out of wholeStep
}

func (p *spread) pieces() int { return 2*p.pages + solve.Stages + 1 }

// keep copies inputs for the watchers, since the caller may reuse its own.
func (p *spread) keep(inputs []ticklite.Input) {
	p.inputs, p.orders, p.data = p.inputs[:0], p.orders[:0], p.data[:0]
	for _, in := range inputs {
		first := len(p.orders)
		for _, order := range in.Orders {
			p.data = append(p.data, order.Data...)
			p.orders = append(p.orders, ticklite.Order{Command: order.Command, Data: p.data[len(p.data)-len(order.Data):]})
		}
		p.inputs = append(p.inputs, ticklite.Input{Held: in.Held, Orders: p.orders[first:], Absent: in.Absent})
	}
}

// Begin starts a step that Continue then takes a part at a time, so that a heavy
// tick can be spread over several frames. The result is that of Step, as are the
// errors, after which no step is under way.
//
// Until the step is done the current state is the one before it, for views, saves
// and watchers alike. Rollback, Load and Close give the step up. Step, Begin and
// Start return ErrMidStep.
func (s *Sim) Begin(inputs ...ticklite.Input) error {
	stalled, err := s.begin(inputs)
	if stalled {
		runtime.Gosched() // as in Step
	}
	return err
}

func (s *Sim) begin(inputs []ticklite.Input) (stalled bool, err error) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if err := s.idle(); err != nil {
		return false, err
	}
	if s.worker != nil {
		return false, errors.New("the simulation has a busy worker, which takes whole steps: Stop it before Begin")
	}
	s.spread.keep(inputs)
	if err := s.plan(s.spread.inputs); err != nil {
		return s.undo(err) != nil, err
	}
	s.spread.begun, s.spread.done, s.spread.shares = true, 0, 0
	return false, nil
}

func (s *Sim) plan(inputs []ticklite.Input) (err error) {
	defer s.catch(&err)
	tick := s.world.Store.Newest().Tick
	s.probe.Start()
	if err := s.systems.Gate(tick); err != nil {
		return err
	}
	s.probe.Lap(probe.Gate)
	s.spread.pages, err = s.ticklites.Begin(tick, inputs)
	s.probe.Lap(probe.Calculate)
	return err
}

// Continue takes some more of the step that Begin started, and reports whether that
// made the next state. Each call may come from another goroutine. If the step
// fails it is undone, as with Step; a bad budget changes nothing.
func (s *Sim) Continue(budget Budget) (done bool, err error) {
	if budget.Parts < 0 || budget.Parts > MaxParts || budget.Time < 0 {
		return false, fmt.Errorf("the budget is %+v: use up to %d Parts and a positive Time, or 0 for no bound", budget, MaxParts)
	}
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.closed {
		return false, ErrClosed
	}
	p := &s.spread
	if !p.begun {
		return false, errors.New("no step is under way: call Begin first, and again after an error, a rollback or a load")
	}
	if err := s.spend(budget); err != nil {
		s.abandon()
		return false, err
	}
	if p.done < p.pieces() {
		return false, nil
	}
	p.begun = false
	s.announce(Stepped, p.inputs)
	return true, nil
}

func (s *Sim) spend(budget Budget) (err error) {
	defer s.catch(&err)
	p, parts := &s.spread, int64(max(budget.Parts, 1))
	p.shares = min(wholeStep, p.shares+(wholeStep+parts-1)/parts)
	goal := int(p.shares * int64(p.pieces()) / wholeStep)
	var began time.Duration
	if budget.Time > 0 {
		began = s.config.Clock.Now()
	}
	s.probe.Resume()
	for p.done < goal {
		end := goal
		if budget.Time > 0 {
			end = p.done + 1
			if p.done < p.pages {
				end = min(goal, p.done+s.crew.Size())
			}
		}
		if p.done, err = s.take(p.done, end); err != nil || budget.Time > 0 && s.config.Clock.Now()-began >= budget.Time {
			break
		}
	}
	return err
}

// take is step from the piece first on. It stops at end, or sooner where the kind
// of piece changes, and returns the piece that comes next.
func (s *Sim) take(first, end int) (next int, err error) {
	pages := s.spread.pages
	switch stage := first - 2*pages; {
	case first < pages:
		end = min(end, pages)
		defer s.probe.Lap(probe.Calculate)
		return end, s.ticklites.CalculatePages(first, end)
	case stage < 0:
		end = min(end, 2*pages)
		defer s.probe.Lap(probe.Apply)
		return end, s.ticklites.ApplyPages(first-pages, end-pages)
	case stage == 0:
		s.ticklites.Compact()
		s.probe.Lap(probe.Apply)
		fallthrough
	case stage < solve.Stages:
		s.physics.StepStage(stage)
		s.probe.Lap(probe.Physics)
	default:
		s.commit(s.world.Store.Newest())
	}
	return first + 1, nil
}

// abandon undoes the step that is under way, if there is one.
func (s *Sim) abandon() {
	if s.spread.begun {
		s.spread.begun = false
		s.world.Store.Restore(s.world.Store.Newest().Tick)
	}
}
