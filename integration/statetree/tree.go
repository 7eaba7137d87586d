package statetree

import (
	"context"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
)

// Tree is a checked state tree, whose functions share a context of type C. It is
// immutable, so goroutines and simulations can share it. List it in
// sim.Config.Definitions, which puts its structure in the rules' fingerprint.
type Tree[C any] struct {
	*definition
	memory     Memory
	key        uint64 // of its random numbers
	evaluators []Evaluator[C]
	root       *node[C]
	byHash     map[uint64]*node[C]
	thinkers   sync.Pool
}

type node[C any] struct {
	name  string
	hash  uint64
	index int
	path  []*node[C] // from the root to this one

	conditions []Condition[C]
	utility    Utility[C]
	tasks      []Task[C]
	rule       Rule
	reactive   bool
	children   []*node[C]
	// links are its own transitions and its ancestors', in the order to try them.
	links []*link[C]
}

func (n *node[C]) depth() int { return len(n.path) - 1 }

type link[C any] struct {
	Transition[C]
	from, to *node[C]
}

// System returns an outside system, named as the memory is, that thinks for every
// running agent in parallel. The caller may set its Width, Lag and Offset.
func (t *Tree[C]) System() harvester.System {
	return harvester.System{Name: t.memory.Name(), Run: func(_ context.Context, w *harvester.Window) error {
		return w.FanOut(0, slices.Collect(t.memory.Agents(w)), func(agent entity.ID, b *harvester.Batch) { t.Think(w, b, agent) })
	}}
}

// Path returns the names of an agent's active states, from the root. It is empty
// before the first think, and omits a state that this tree does not have.
func (t *Tree[C]) Path(r access.Reader, agent entity.ID) (names []string) {
	for f := range t.memory.rows.Get(r, agent).Path.Values() {
		if n := t.byHash[f.State]; n != nil {
			names = append(names, n.name)
		}
	}
	return names
}
