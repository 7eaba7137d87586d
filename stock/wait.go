package stock

import (
	"cmp"
	"errors"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Waits is the kind of [Wait]. ticklite.For sets a timeout, and ticklite.Every how
// often it looks.
var Waits = ticklite.Define[Wait]("stock.wait")

// Wait does an action, once, in the step after an entity is seen to have a tag.
type Wait struct {
	Tag attributes.Tag
	// Absent waits for the tag to be gone instead, as it is from a despawned entity.
	Absent bool
	// Watch is the entity to look at. Zero stands for the owner.
	Watch entity.ID
	// Else is done in place of Then if the lifetime runs out first.
	Then, Else Action

	met bool
}

var errNoTag = errors.New("it has no tag to wait for: set Wait.Tag")

// Check wants a tag that is defined, and an entity to look at.
func (x Wait) Check(at ticklite.Site) error {
	if x.Tag == (attributes.Tag{}) {
		return errNoTag
	}
	if x.Watch == 0 && !at.Owned {
		return errNoOwner
	}
	return cmp.Or(checkTag(at, x.Tag), x.Then.check(at), x.Else.check(at))
}

// Calculate looks for the tag.
func (x *Wait) Calculate(v *ticklite.View) {
	x.met = x.Tag.Has(v, cmp.Or(x.Watch, v.Owner())) != x.Absent
}

// Apply does Then if the wait is over.
func (x *Wait) Apply(w *ticklite.Writer) {
	if x.met {
		w.End()
		x.Then.do(w)
	}
}

// Expire does Else after a timeout.
func (x *Wait) Expire(w *ticklite.Writer, why ticklite.Ending) {
	if why == ticklite.Elapsed {
		x.Else.do(w)
	}
}
