package main

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
)

const realmLag = 6

// pins holds views for random times, most of them past the history, and checks that none changes.
type pins struct {
	held [8]struct {
		view   *shadow.View
		digest uint64
	}
	released int64
}

// digest reads the pages themselves, as a view's Hash is only a stored number.
func digest(v *shadow.View) (sum uint64) {
	space := v.Physics()
	for id := range v.Entities() {
		at := space.Position(id)
		sum = sum*31 + uint64(id) + uint64(at.X) + 3*uint64(at.Y) + uint64(weight.Get(v, id))
	}
	return sum
}

func (p *pins) replace(slot int, game *sim.Sim, tick cadence.Tick) error {
	if err := p.release(slot); err != nil {
		return err
	}
	view, err := game.PinAt(tick)
	if err == nil {
		p.held[slot].view, p.held[slot].digest = view, digest(view)
	}
	return err
}

func (p *pins) release(slot int) error {
	pin := p.held[slot]
	if pin.view == nil {
		return nil
	}
	defer pin.view.Release()
	p.held[slot].view = nil
	if digest(pin.view) != pin.digest {
		return fmt.Errorf("the view of tick %d changed while it was pinned", pin.view.Tick())
	}
	p.released++
	return nil
}

func (p *pins) releaseAll() (err error) {
	for slot := range p.held {
		err = errors.Join(err, p.release(slot))
	}
	return err
}

// reader queries a realm on a goroutine of its own, at most once a step.
type reader struct {
	nudges chan struct{}
	done   chan error
	found  int64 // to be read after stop
}

func startReader(realm *shadow.Realm) *reader {
	r := &reader{nudges: make(chan struct{}, 1), done: make(chan error, 1)}
	go func() { r.done <- r.read(realm) }()
	return r
}

func (r *reader) read(realm *shadow.Realm) error {
	for range r.nudges {
		view, err := realm.Pin()
		if err != nil {
			return err
		}
		if _, ok := view.Physics().Nearest(fixed.Vec{}, reach, physics.Filter{}); ok {
			r.found++
		}
		view.Release()
	}
	return nil
}

func (r *reader) nudge() {
	select {
	case r.nudges <- struct{}{}:
	default:
	}
}

func (r *reader) stop() error {
	close(r.nudges)
	return <-r.done
}
