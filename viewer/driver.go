package viewer

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/pacing"
)

// A reel is what a driver moves. Only tick is called from other goroutines.
type reel struct {
	tick func() cadence.Tick
	// step gives io.EOF at the end.
	step func(context.Context) error
	// seek, if not nil, takes any tick from first to last.
	seek        func(context.Context, cadence.Tick) error
	first, last cadence.Tick
}

// A driver moves a reel on a goroutine of its own. It holds its lock only between
// moves, so a request never waits for a step, nor a step for a page.
type driver struct {
	reel
	clock cadence.Clock
	nudge chan struct{}
	stop  context.CancelFunc
	done  chan struct{}

	mu      sync.Mutex
	pacer   *pacing.Pacer
	speed   float64
	owed    int // single steps
	seeking *search
	err     error
}

// A search is a seek that has been asked for and has not ended.
type search struct {
	to     cadence.Tick
	cancel context.CancelFunc // nil until it begins
}

func drive(r reel, rate int, paused bool, clock cadence.Clock) (*driver, error) {
	now := clock.Now()
	pacer, err := pacing.NewPacer(rate, 0, now)
	if err != nil {
		return nil, err
	}
	if paused {
		pacer.Pause(now)
	}
	ctx, stop := context.WithCancel(context.Background())
	d := &driver{reel: r, clock: clock, nudge: make(chan struct{}, 1), stop: stop, done: make(chan struct{}), pacer: pacer, speed: 1}
	go func() {
		defer close(d.done)
		for ctx.Err() == nil {
			d.turn(ctx)
		}
	}()
	return d, nil
}

// turn makes the next move, or waits until there may be one.
func (d *driver) turn(ctx context.Context) {
	d.mu.Lock()
	if s := d.seeking; s != nil {
		ctx, s.cancel = context.WithCancel(ctx)
		d.mu.Unlock()
		d.finish(s, d.seek(ctx, s.to))
		s.cancel()
		return
	}
	now := d.clock.Now()
	due := d.owed > 0
	if due {
		d.owed--
	} else {
		_, due = d.pacer.Take(now)
	}
	deadline := d.pacer.Deadline()
	d.mu.Unlock()
	if due {
		d.finish(nil, d.step(ctx))
		return
	}
	if deadline == pacing.Never {
		select {
		case <-d.nudge:
		case <-ctx.Done():
		}
		return
	}
	timer, stop := d.clock.After(deadline - now)
	defer stop()
	select {
	case <-timer:
	case <-d.nudge:
	case <-ctx.Done():
	}
}

// finish notes how a seek, or with nil a step, ended.
func (d *driver) finish(s *search, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.seeking != s {
		return // a newer seek decides
	}
	d.seeking, d.err = nil, err
	if err != nil {
		d.pacer.Pause(d.clock.Now())
		d.owed = 0
	}
	if err == io.EOF { //nolint:errorlint // only the reel's own end, not a system's failed read
		d.err = nil
	}
}

func (d *driver) control(c command) (err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := d.clock.Now()
	switch {
	case c.Pause != nil && *c.Pause:
		d.pacer.Pause(now)
		d.owed = 0
	case c.Pause != nil:
		d.pacer.Resume(now)
	case c.Speed != nil:
		if err = d.pacer.SetScale(now, fixed.FromFloat64(*c.Speed)); err == nil {
			d.speed = *c.Speed
		}
	case c.Seek != nil:
		d.aim(*c.Seek)
	case c.Step != nil && d.seek != nil:
		d.pacer.Pause(now)
		from := d.tick()
		if d.seeking != nil {
			from = d.seeking.to
		}
		d.aim(min(max(from+cadence.Tick(*c.Step), d.first), d.last))
	case c.Step != nil:
		d.pacer.Pause(now)
		d.owed = min(d.owed+*c.Step, maxSteps)
	default:
		err = errors.New("only a game that the viewer runs can be delayed")
	}
	select {
	case d.nudge <- struct{}{}:
	default:
	}
	return err
}

func (d *driver) aim(to cadence.Tick) {
	if d.seeking != nil && d.seeking.cancel != nil {
		d.seeking.cancel()
	}
	d.seeking = &search{to: to}
}

func (d *driver) describe(s *status) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s.Paused, s.Speed, s.Seeking = d.pacer.Paused(), d.speed, d.seeking != nil
	s.Can = abilities{Pause: true, Step: true, Speed: true, Seek: d.seek != nil}
	s.First, s.Last = d.first, d.last
	if d.err != nil {
		s.Error = d.err.Error()
	}
}

func (d *driver) close() {
	d.stop()
	<-d.done
}
