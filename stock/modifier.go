package stock

import (
	"cmp"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// sweepPeriod is the ticks between looks for a modifier whose source has gone.
const sweepPeriod = 128

// Modifiers is the kind of [Modifier]. Give it a lifetime with ticklite.For.
var Modifiers = ticklite.Define[Modifier]("stock.modifier", ticklite.Every(sweepPeriod))

// Modifier changes what [Modified] makes of a number of its owner, for just as long
// as it runs. The attribute keeps the base value, so however a modifier ends there
// is nothing to undo.
type Modifier struct {
	// Attribute is the name of one of type fixed.Q32.
	Attribute string
	// Add is added to the base.
	Add fixed.Q32
	// Boost then scales the value by 1+Boost, or by 0 if that is less: 0.5 is half
	// as much again.
	Boost fixed.Q32
	// Source, if set, ends the effect by being despawned, as an aura's caster might.
	Source entity.ID
}

func (m *Modifier) orphaned(a *state.Access) bool { return m.Source != 0 && !a.Alive(m.Source) }

// Check refuses a modifier that could have no effect.
func (m Modifier) Check(at ticklite.Site) error {
	return cmp.Or(checkOwner(at), checkNumber(at, m.Attribute))
}

// Apply ends one whose source has gone.
func (m *Modifier) Apply(w *ticklite.Writer) {
	if m.orphaned(state.Reading(w)) {
		w.End()
	}
}

// Attribute is an attribute of type fixed.Q32, or its ReadOnly.
type Attribute interface {
	state.Definition
	Name() string
	Get(r access.Reader, id entity.ID) fixed.Q32
}

// Modified returns an entity's base value plus every modifier's Add, times every
// 1+Boost. It saturates.
func Modified(r access.Reader, base Attribute, id entity.ID) fixed.Q32 {
	a, name := state.Reading(r), base.Name()
	sum, scale := base.Get(r, id), fixed.One
	for _, m := range Modifiers.OwnedBy(r, id) {
		if m.Attribute == name && !m.orphaned(a) {
			sum, scale = sum.Add(m.Add), scale.Mul(max(0, m.Boost.Add(fixed.One)))
		}
	}
	return sum.Mul(scale)
}
