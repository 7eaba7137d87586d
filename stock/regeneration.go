package stock

import (
	"cmp"
	"encoding/binary"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Regenerations is the kind of [Regeneration]. Time it with ticklite.Every.
var Regenerations = ticklite.Define[Regeneration]("stock.regeneration")

// Regeneration moves a number of its owner towards a limit on each run. It rests
// while the value is at or past the limit, and while the owner is [Dead].
type Regeneration struct {
	// Attribute is the name of one of type fixed.Q32. Empty stands for [Health].
	Attribute string
	// Amount is added on each run. Below zero it drains, down to Limit.
	Amount, Limit fixed.Q32
}

// Check wants an owner, and an attribute that is defined.
func (r Regeneration) Check(at ticklite.Site) error {
	return cmp.Or(checkOwner(at), checkNumber(at, cmp.Or(r.Attribute, Health.Name())))
}

// Apply adds the amount.
func (r *Regeneration) Apply(w *ticklite.Writer) {
	a, owner := state.Writing(w), w.Owner()
	s, number := serviceOf(a), numberNamed(a.World, cmp.Or(r.Attribute, Health.Name()))
	var was, now fixed.Q32
	var has bool
	if s.scratch, has = number.Append(s.scratch[:0], nil, owner); has {
		was = fixed.Q32(binary.LittleEndian.Uint64(s.scratch))
	}
	switch {
	case r.Amount > 0 && was < r.Limit:
		now = min(was.Add(r.Amount), r.Limit)
	case r.Amount < 0 && was > r.Limit:
		now = max(was.Add(r.Amount), r.Limit)
	default:
		return
	}
	if !Dead.Has(w, owner) {
		s.setterOf(a.World, number.Name).Do(a, owner, now)
	}
}
