package attributes

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// setCheck returns the check of a request to set a T, or nil if T has none.
func setCheck[T any](w *state.World, owned bool) func(entity.ID, T) error {
	check := state.CheckOf[T]()
	if check == nil {
		return nil
	}
	return func(_ entity.ID, value T) error { return check(value, state.Site{Names: w, Owned: owned}) }
}
