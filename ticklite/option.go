package ticklite

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
)

// MaxTicks bounds a period, an offset and a lifetime: 103 days at 120 Hz.
const MaxTicks = 1 << 30

// Phase orders Apply among kinds. Within a phase, kinds go by name.
type Phase int8

// The phases, in order. Outside systems' requests are issued in Harvest, so
// Resolve sees every write of the step.
const (
	Early Phase = iota - 1
	Normal
	Late
	Harvest
	Resolve
)

// Option is a setting for Define or Add. With none, a ticklite runs on every
// tick, in the Normal phase, until it ends itself or is cancelled.
type Option struct {
	setting setting
	value   int64
}

type setting uint8

const (
	setPeriod setting = iota + 1
	setOffset
	setLife
	setOnce
	setOwner
	setPhase
)

// Every runs the ticklite once in this many ticks. In between it costs nothing.
func Every(ticks int) Option { return Option{setPeriod, int64(ticks)} }

// Offset delays the first run, and so all later ones, by this many ticks.
func Offset(ticks int) Option { return Option{setOffset, int64(ticks)} }

// For ends the ticklite this many ticks after it was added, due or not.
func For(ticks int) Option { return Option{setLife, int64(ticks)} }

// Once ends the ticklite after its first run, unless For ends it sooner. With
// Offset it makes a timer.
func Once() Option { return Option{setting: setOnce} }

// Owner ends the ticklite when an entity is despawned. If that is dead already,
// or the zero ID, nothing is added. It is for Add only.
func Owner(id entity.ID) Option { return Option{setOwner, int64(id)} }

// In sets the phase. It is for Define only.
func In(phase Phase) Option { return Option{setPhase, int64(phase)} }

var (
	errPhaseOnAdd    = errors.New("a phase belongs to the whole kind: pass In to Define")
	errOwnerOnDefine = errors.New("an owner belongs to one ticklite: pass Owner to Add")
)

// timing is in ticks. A Life of 0 has no end.
type timing struct{ Period, Offset, Life int64 }

func (t timing) check() error {
	switch {
	case t.Period < 1 || t.Period > MaxTicks:
		return fmt.Errorf("Every(%d) is out of range: use 1 to %d ticks", t.Period, MaxTicks)
	case t.Offset < 0 || t.Offset >= MaxTicks:
		return fmt.Errorf("Offset(%d) is out of range: use 0 to %d ticks", t.Offset, MaxTicks-1)
	case t.Life < 0 || t.Life > MaxTicks:
		return lifeError(t.Life)
	}
	return nil
}

func lifeError(life int64) error {
	return fmt.Errorf("For(%d) is out of range: use 1 to %d ticks, or leave it out for no end", life, MaxTicks)
}

type settings struct {
	period, offset, life int64
	once, owned          bool
	phase                Phase
	owner                entity.ID
}

func (s settings) with(options []Option) (settings, error) {
	for _, o := range options {
		switch o.setting {
		case setPeriod:
			s.period = o.value
		case setOffset:
			s.offset = o.value
		case setLife:
			if o.value == 0 {
				return s, lifeError(0)
			}
			s.life = o.value
		case setOnce:
			s.once = true
		case setOwner:
			s.owner, s.owned = entity.ID(o.value), true
		case setPhase:
			if s.phase = Phase(o.value); s.phase < Early || s.phase > Resolve {
				return s, fmt.Errorf("there is no phase %d: use Early, Normal, Late, Harvest or Resolve", o.value)
			}
		}
	}
	return s, s.timing().check()
}

func (s settings) timing() timing {
	if s.once && (s.life == 0 || s.life > s.offset) {
		return timing{s.period, s.offset, s.offset + 1}
	}
	return timing{s.period, s.offset, s.life}
}
