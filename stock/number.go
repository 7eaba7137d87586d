package stock

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
)

// numberNamed returns an attribute of type fixed.Q32, and fails the step if there
// is none of that name.
func numberNamed(w *state.World, name string) *state.Face {
	f := w.Face(name)
	if f == nil || f.Sort != state.SortAttribute || f.Schema.Kind() != codec.KindQ32 {
		panic(fmt.Errorf("there is no attribute %.200q of type fixed.Q32: give the name of one that is defined", name))
	}
	return f
}

func (s *service) setterOf(w *state.World, name string) *state.Verb[fixed.Q32] {
	s.scratch = append(append(s.scratch[:0], "set "...), name...)
	return state.FindVerb[fixed.Q32](w, s.scratch)
}
