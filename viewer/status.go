package viewer

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

// Limits on what a page may ask for.
const (
	minSpeed   = 0.05
	maxSpeed   = 16
	maxSteps   = 1024
	maxDelayMs = 500
)

type status struct {
	Title      string       `json:"title"`
	Mode       string       `json:"mode"`
	Rate       int          `json:"rate"`
	Tick       cadence.Tick `json:"tick"`
	Hash       string       `json:"hash"`
	Paused     bool         `json:"paused"`
	Speed      float64      `json:"speed"`
	First      cadence.Tick `json:"first"`
	Last       cadence.Tick `json:"last"`
	Seeking    bool         `json:"seeking"`
	Can        abilities    `json:"can"`
	MaxLag     int          `json:"maxLag"`
	Error      string       `json:"error"`
	Twin       *twinStatus  `json:"twin"`
	Sides      []sideStatus `json:"sides"`
	Difference *difference  `json:"difference"`
}

type abilities struct {
	Pause bool `json:"pause"`
	Step  bool `json:"step"`
	Speed bool `json:"speed"`
	Seek  bool `json:"seek"`
	Delay bool `json:"delay"`
}

type sideStatus struct {
	Name string       `json:"name"`
	Tick cadence.Tick `json:"tick"`
	Hash string       `json:"hash"`
}

func hex(hash uint64) string { return fmt.Sprintf("%016x", hash) }

func (v *Viewer) status(shown *stage) (status, error) {
	s := status{Title: v.title, Mode: v.mode, Speed: 1, Sides: []sideStatus{}}
	// The source comes first, so that the ticks are no older than a seek that it
	// says has ended.
	v.source.describe(&s)
	for _, st := range v.stages {
		view, err := st.pin()
		if err != nil {
			return s, err
		}
		side := sideStatus{st.name, view.Tick(), hex(view.Hash())}
		if st == shown {
			s.Rate, s.Tick, s.Hash, s.MaxLag = view.Rate(), side.Tick, side.Hash, st.trace.Reach()
		}
		view.Release()
		if len(v.stages) > 1 {
			s.Sides = append(s.Sides, side)
		}
	}
	if !s.Can.Seek {
		s.First, s.Last = s.Tick, s.Tick
	}
	return s, nil
}

// A command has one field set.
type command struct {
	Pause   *bool         `json:"pause"`
	Step    *int          `json:"step"`
	Speed   *float64      `json:"speed"`
	Seek    *cadence.Tick `json:"seek"`
	DelayMs *float64      `json:"delayMs"`
}

// check says why a source in some state cannot take the command.
func (c command) check(s status) error {
	given := 0
	for _, field := range []struct {
		name       string
		given, can bool
	}{
		{"pause", c.Pause != nil, s.Can.Pause},
		{"step", c.Step != nil, s.Can.Step},
		{"speed", c.Speed != nil, s.Can.Speed},
		{"seek", c.Seek != nil, s.Can.Seek},
		{"delayMs", c.DelayMs != nil, s.Can.Delay},
	} {
		if field.given && !field.can {
			return fmt.Errorf("this viewer cannot take %q: its status lists what it can do", field.name)
		}
		if field.given {
			given++
		}
	}
	switch {
	case given != 1:
		return errors.New("give exactly one of pause, step, speed, seek and delayMs")
	case c.Step != nil && (*c.Step == 0 || *c.Step < -maxSteps || *c.Step > maxSteps):
		return fmt.Errorf("cannot step by %d: use 1 to %d ticks", *c.Step, maxSteps)
	case c.Step != nil && *c.Step < 0 && !s.Can.Seek:
		return errors.New("a live game cannot step back: record it, and view the replay")
	case c.Speed != nil && (*c.Speed < minSpeed || *c.Speed > maxSpeed):
		return fmt.Errorf("the speed is %v: use %v to %v", *c.Speed, minSpeed, maxSpeed)
	case c.Seek != nil && (*c.Seek < s.First || *c.Seek > s.Last):
		return fmt.Errorf("cannot seek to tick %d: use %d to %d", *c.Seek, s.First, s.Last)
	case c.DelayMs != nil && (*c.DelayMs < 0 || *c.DelayMs > maxDelayMs):
		return fmt.Errorf("the delay is %v ms: use 0 to %d", *c.DelayMs, maxDelayMs)
	}
	return nil
}

func (v *Viewer) control(shown *stage, c command) (status, error) {
	var before status
	v.source.describe(&before)
	if err := c.check(before); err != nil {
		return status{}, err
	}
	if err := v.source.control(c); err != nil {
		return status{}, err
	}
	return v.status(shown)
}
