package ticklite

import (
	"iter"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

type reads = state.Reads

// View is what Calculate reads: the last committed state and this step's
// inputs. Pass it to an attribute's Get. It is good only during the call.
type View struct {
	reads
	scheduler any // a *scheduler: see hiddenKind

	kind  hiddenKind // zero in setup
	stage stage
	// The row is in two parts, so that a loop over rows need store only a constant.
	base, offset int

	rand    fixed.Rand
	randRow int // the row that rand was keyed for, or -1
}

type stage uint8

const (
	inSetup stage = iota
	inCalculate
	inApply
	inExpire
)

func (v *View) enter(k hiddenKind, s stage) { v.kind, v.stage, v.randRow = k, s, -1 }

func (v *View) row() int { return v.base + v.offset }

func (v *View) entry() entry {
	k := reveal(v.kind)
	if k == nil {
		return entry{}
	}
	return *k.entries.At(v.row())
}

// Tick returns t during the step from state t to state t+1, and 0 in setup.
func (v *View) Tick() cadence.Tick { return state.Reading(v).Tick }

// Rate returns the ticks in a second.
func (v *View) Rate() int { return schedulerOf(v).world.Rate }

// Self returns the id of the ticklite that is running.
func (v *View) Self() ID { return v.entry().ID }

// Owner returns the entity that the running ticklite ends with, or zero.
func (v *View) Owner() entity.ID { return v.entry().Owner }

// Alive reports whether an entity exists.
func (v *View) Alive(id entity.ID) bool { return state.Reading(v).Alive(id) }

// Entities yields every entity in id order.
func (v *View) Entities() iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { state.Reading(v).Entities(yield) }
}

// Physics returns the bodies, their queries and the last step's events.
func (v *View) Physics() physics.Space { return peek.Space(state.Reading(v)) }

// Held returns what a player holds in this step: zero if there is no such player.
func (v *View) Held(player int) Held {
	state.Reading(v)
	return schedulerOf(v).inputs.heldIn(nil, player)
}

// Rand returns the random numbers of this call. They are keyed by the seed, the
// tick, the ticklite and the method, so no other caller can disturb them.
func (v *View) Rand() *fixed.Rand {
	if v.randRow != v.row() {
		v.randRow = v.row()
		s := schedulerOf(v)
		v.rand = fixed.NewRand(s.world.Seed, uint64(s.making), uint64(v.Self())<<2|uint64(v.stage))
	}
	return &v.rand
}
