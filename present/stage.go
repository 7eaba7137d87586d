// Package present shows a simulation to a render thread, at any frame rate.
//
// [New] gives a [Stage]. Call [Stage.Frame] once a frame and draw its
// [Frame.Transforms], which move smoothly between ticks and across rollbacks. To
// hear of changes, open a [Scope] and call [Watch], [WatchEntities] or [WatchArea].
// Keep sprites and the like in a [Local].
//
// A stage only reads. It changes no hash, never makes a step wait for the renderer,
// and never shows part of a tick or of a re-simulation.
package present

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
)

// ErrClosed is what Frame panics with after Close.
var ErrClosed = errors.New("the stage is closed: make a new one")

// Options are the settings of a Stage. Zero stands for each default.
type Options struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	// Blend is the time in which a rollback's correction shrinks to a twentieth,
	// 200 ms by default.
	Blend time.Duration
	// Teleport is how far, in metres, a SetPosition must move a body for it to snap,
	// 1 by default. A shorter one slides, as suits a body that is placed every tick.
	Teleport float64
	// Patience is how long frames wait for a rollback to be simulated again, 1 s by
	// default. After that it is taken for a rewind, as if Cut had been called.
	Patience time.Duration
}

// Stage is a render thread's side of one simulation. It, and everything made from
// it, belongs to one goroutine at a time. Any goroutine may step the simulation.
type Stage struct {
	options Options
	stop    func()
	reel    reel
	cues    cueLedger
	passed  []*shot // held from pick until their contacts are copied

	frame    Frame
	playhead playhead
	now      time.Duration
	// awaited numbers the last rollback that a frame found unfinished, first at since.
	awaited uint64
	since   time.Duration

	subscriptions []subscription
	locals        []locals

	started, cut, telling, closed bool
}

// Frame is what to draw at one moment. It and its View are good until the next call
// of Stage.Frame or Close, and until then any goroutine may read them.
type Frame struct {
	// Time is the moment shown, in ticks. Only a cut takes it backwards.
	Time float64
	// Tick is Time rounded up: the state that bodies are moving towards, and that
	// events have told of.
	Tick cadence.Tick
	// View is the world at Tick. The stage releases it.
	View *shadow.View
	// Cut is set if the frame does not follow on from the last: it is the first, or
	// comes after a load or a rewind. A camera should jump.
	Cut bool
	// Cues is the news of cues since the last frame. One is predicted in the first
	// frame whose Tick has come to its own. LostCues tells of any that were dropped.
	Cues     []CueEvent
	LostCues CueLoss
	// Contacts is the physics events of the ticks after the last frame's, up to Tick.
	// A tick that a rollback changes is not told again. LostTicks counts those left
	// out because the frame came more than MaxLag ticks late.
	Contacts  []Contact
	LostTicks int

	tween       tween
	corrections corrections
}

// New returns a stage that follows a simulation, which may be running. Call Close
// when done. Like sim.Sim.Watch, both wait for a step that is under way.
func New(s *sim.Sim, options Options) (*Stage, error) {
	if valid := options.Blend >= 0 && options.Teleport >= 0 && options.Patience >= 0; !valid {
		return nil, fmt.Errorf("present.Options are %+v: use positive values, or 0 for a default", options)
	}
	realm, err := s.Realm(0)
	if err != nil {
		return nil, err
	}
	st := &Stage{reel: reel{realm: realm}, options: Options{
		Blend: cmp.Or(options.Blend, 200*time.Millisecond), Teleport: cmp.Or(options.Teleport, 1), Patience: cmp.Or(options.Patience, time.Second),
	}}
	st.stop = s.Watch(st.hear)
	st.move(0)     // so that a subscriber has a state to be told of
	st.awaited = 0 // the host's time is not known yet
	return st, nil
}

// hear runs on the goroutine that steps.
func (s *Stage) hear(p sim.Progress) {
	s.cues.hear(p) // first, so that no frame has a tick before its cues
	s.reel.hear(p)
}

// Frame moves the stage on to the host's time, and tells the subscribers what has
// changed. The time may have any origin, and one that goes back counts as none passing.
func (s *Stage) Frame(now time.Duration) *Frame {
	if s.closed {
		panic(ErrClosed)
	}
	if s.telling {
		panic(errors.New("present: Stage.Frame was called from a handler: call it from the render loop"))
	}
	var dt time.Duration
	if s.started {
		dt = max(0, now-s.now)
	}
	s.now = now
	defer s.leave(s.enter())
	shown := s.move(dt)
	s.started = true
	s.frame.Cues, s.frame.LostCues = s.cues.take(s.frame.Tick)
	defer s.reel.letGo(shown)
	s.publish(&shown.to.view, shown.to.access.World != s.frame.tween.to.access.World)
	return &s.frame
}

// move makes the next frame, and returns the span of the last, which is still held.
func (s *Stage) move(dt time.Duration) span {
	f := &s.frame
	shown := f.tween
	next, again, serial := s.pick(dt)
	if f.Cut {
		f.corrections.fade(0)
	} else {
		if again.to != nil && again.to.view.Hash() != shown.to.view.Hash() && (shown.left == 0 || again.from != again.to) {
			actual := shown
			actual.span = again
			f.corrections.absorb(shown, actual, serial)
		}
		f.corrections.fade(math.Pow(1.0/20, dt.Seconds()/s.options.Blend.Seconds()))
	}
	s.reel.letGo(again)
	s.gatherContacts()
	f.Time, f.Tick, f.View = s.playhead.moment, next.to.tick, &next.to.view
	f.tween = tween{next, float64(f.Tick) - f.Time, 1 / float64(f.View.Rate()), s.options.Teleport}
	return shown.span
}

// pick moves the playhead. It holds the span of the new moment, and that of the old
// one as it is after any rollback.
func (s *Stage) pick(dt time.Duration) (next, again span, serial uint32) {
	r, f := &s.reel, &s.frame
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.frozen) > 0 && s.awaited != r.rollbacks {
		s.awaited, s.since = r.rollbacks, s.now
	}
	if len(r.frozen) > 0 && (s.cut || s.now-s.since > s.options.Patience) {
		r.frozen, s.cut = r.drop(r.frozen, len(r.frozen)), true
		s.cues.rewind()
	}
	shots, serial := r.frozen, r.serial
	if len(shots) == 0 {
		shots, r.serial = r.live, noneUndone
	}
	newest := last(shots)
	f.Cut, s.cut = s.cut || !s.started || newest.access.World != f.tween.to.access.World, false
	if f.Cut {
		s.playhead.reset(float64(newest.tick), float64(newest.view.Rate()))
	} else {
		again = hold(shots, f.Time)
		s.playhead.advance(dt.Seconds(), float64(shots[0].tick), float64(newest.tick))
	}
	next = hold(shots, s.playhead.moment)
	s.pass(shots, next.to.tick)
	r.forgetBefore(s.playhead.moment)
	return next, again, serial
}

// Tick returns that of the state which subscribers were last told of, or are being.
func (s *Stage) Tick() cadence.Tick { return s.frame.Tick }

// Cut makes the next frame show the simulation's current state, with no easing or
// blending. Call it after a rollback that is meant as a rewind, or a single step in
// an editor. The cues of ticks that are still undone at that frame are cancelled.
func (s *Stage) Cut() { s.cut = true }

// Close stops following the simulation, closes every scope and disposes of every
// local value. Calling it again does nothing.
func (s *Stage) Close() {
	if s.closed {
		return
	}
	s.stop()
	s.closed = true
	s.leave(s.enter())
}

// release waits until no handler is running, since one may be reading a view.
func (s *Stage) release() {
	s.subscriptions = nil
	for _, l := range s.locals {
		l.removeAllBut(nil)
	}
	s.reel.letGo(s.frame.tween.span)
	s.reel.close()
}
