package stock

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/ticklite"
)

var errNoOwner = errors.New("it acts on its owner and has none: pass ticklite.Owner to Add, or in a scene list it under an entity")

// ownerOf fails the step if the running ticklite has no owner.
func ownerOf(v *ticklite.View) entity.ID {
	owner := v.Owner()
	if owner == 0 {
		panic(errNoOwner)
	}
	return owner
}
