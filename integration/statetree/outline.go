package statetree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// outline is all that is known of a tree but its code. Its hash is stored in saves
// and replays, so its form must never change.
type outline []byte

// add takes strings, signed integers and bools.
func (o *outline) add(items ...any) {
	for _, item := range items {
		text := fmt.Sprint(item)
		*o = fmt.Appendf(*o, "%d:%s", len(text), text)
	}
}

func describe[C any](o *outline, s *State[C]) {
	o.add("state", s.Name, len(s.If), s.Utility != nil, len(s.Tasks), int(s.Select), s.Reactive, len(s.Transitions), len(s.Children))
	for _, t := range s.Transitions {
		o.add(int(t.On), t.Event, t.Ticks, len(t.If), t.To, t.Priority)
	}
	for i := range s.Children {
		describe(o, &s.Children[i])
	}
}

// define returns the definition of a tree, which installs its memory too.
func define(memory Memory, states int, o outline, path pathFunc) *definition {
	rule, digest := "tree "+memory.Name(), xxh3.Hash(o)
	return state.NewDef("statetree.Tree", memory.Name(), func(w *state.World) (any, error) {
		if slices.ContainsFunc(w.Rules(), func(r state.Rule) bool { return r.Name == rule }) {
			return nil, errors.New("two trees have this memory: give each its own")
		}
		w.Declare(rule, "%d states, digest %016x", states, digest)
		if err := w.Install([]state.Definition{memory}); err != nil {
			return nil, err
		}
		// There is no face if the memory failed to install under its own listing.
		if face := w.Face(memory.Name()); face != nil {
			face.Values = namedStates{face.Values, path}
		}
		return nil, nil
	})
}

type pathFunc func(r access.Reader, agent entity.ID) []string

// namedStates lets a tool that has a memory's face, and not its tree, read a path.
type namedStates struct {
	state.Values
	path pathFunc
}

func (n namedStates) Path(r access.Reader, agent entity.ID) []string { return n.path(r, agent) }
