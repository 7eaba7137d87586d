package stock

import (
	"cmp"

	"github.com/shadowtick/shadowtick/ticklite"
)

// Burns is the kind of [Burn]. Time it with ticklite.Every and ticklite.For.
var Burns = ticklite.Define[Burn]("stock.burn")

// Burn is damage over time: it proposes the same damage to its owner on each run.
// Several add up. It ends at the first run that finds the owner without health.
type Burn Damage

// Check wants an owner, and a damage of 0 or more.
func (b Burn) Check(at ticklite.Site) error {
	return cmp.Or(checkOwner(at), Damage(b).check())
}

// Apply proposes the damage.
func (b *Burn) Apply(w *ticklite.Writer) {
	if owner := w.Owner(); Health.Get(w, owner) > 0 {
		Hurt(w, owner, Damage(*b))
	} else {
		w.End()
	}
}
