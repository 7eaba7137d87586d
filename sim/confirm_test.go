package sim_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
)

func TestConfirmMovesFinal(t *testing.T) {
	s := rig.New(t, sim.Config{History: 8})
	rig.Steps(t, s, 10)
	type news struct {
		cause       sim.Cause
		tick, final cadence.Tick
	}
	var heard []news
	s.Watch(func(p sim.Progress) { heard = append(heard, news{p.Cause, p.Tick, p.Final}) })

	rig.Mentions(t, s.Confirm(11), "cannot confirm tick 11 at tick 10")
	for _, tick := range []cadence.Tick{-1, 2, 7, 7, 5} {
		check(t, s.Confirm(tick))
	}
	rig.Mentions(t, s.Rollback(6), "tick 7 was confirmed")
	view, err := s.PinAt(2)
	check(t, err)
	view.Release()
	file, err := s.SaveAt(2)
	check(t, err)
	check(t, s.Rollback(7))
	rig.Steps(t, s, 1)
	_, err = s.Load(file)
	check(t, err)
	rig.Steps(t, s, 1)
	check(t, s.Rollback(2))

	want := []news{
		{sim.Watching, 10, 2},
		{sim.Confirmed, 10, 7},
		{sim.RolledBack, 7, 7},
		{sim.Stepped, 8, 7},
		{sim.Loaded, 2, 2},
		{sim.Stepped, 3, 2},
		{sim.RolledBack, 2, 2},
	}
	if !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestTheHistoryOvertakesAConfirmation(t *testing.T) {
	s := rig.New(t, sim.Config{History: 4})
	rig.Steps(t, s, 2)
	check(t, s.Confirm(2))
	rig.Steps(t, s, 8)
	rig.Mentions(t, s.Rollback(5), "ticks 6 to 10")
	check(t, s.Close())
	if err := s.Confirm(10); !errors.Is(err, sim.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}
