package stock

import (
	"errors"

	"github.com/shadowtick/shadowtick/ticklite"
)

var errNoOwner = errors.New("it acts on its owner and has none: pass ticklite.Owner to Add, or in a scene list it under an entity")

func checkOwner(at ticklite.Site) error {
	if !at.Owned {
		return errNoOwner
	}
	return nil
}
