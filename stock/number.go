package stock

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

func checkNumber(at ticklite.Site, name string) error {
	if !at.HasNumber(name) {
		return fmt.Errorf("there is no attribute %.200q of type fixed.Q32: give the name of one that is defined", name)
	}
	return nil
}

// numberNamed fails the step for a name that a save has kept and the game has dropped.
func numberNamed(w *state.World, name string) *state.Face {
	if err := checkNumber(state.NewSite(w, false), name); err != nil {
		panic(err)
	}
	return w.Face(name)
}

func (s *service) setterOf(w *state.World, name string) *state.Verb[fixed.Q32] {
	s.scratch = append(append(s.scratch[:0], "set "...), name...)
	return state.FindVerb[fixed.Q32](w, s.scratch)
}
