package statetree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Limits on a tree.
const (
	MaxStates = 1024
	MaxDepth  = 16 // states on a path
	// MaxItems bounds each list of conditions, tasks, transitions or evaluators.
	MaxItems    = 64
	MaxDelay    = ticklite.MaxTicks
	MaxPriority = 1000
)

// New checks a description and returns its tree, which keeps none of its slices.
// The evaluators run in order. The error lists every mistake.
func New[C any](memory Memory, root State[C], evaluators ...Evaluator[C]) (*Tree[C], error) {
	return newTree(memory, root, evaluators, nil)
}

// newTree takes, for a tree from a file, the names and parameters of its parts.
func newTree[C any](memory Memory, root State[C], evaluators []Evaluator[C], parts outline) (*Tree[C], error) {
	if memory.definition == nil {
		return nil, errors.New("the tree has no memory: make one with statetree.Define")
	}
	b := builder[C]{tree: &Tree[C]{
		memory: memory, key: xxh3.HashString("state tree " + memory.Name()),
		evaluators: slices.Clone(evaluators), byHash: map[uint64]*node[C]{},
	}}
	if len(evaluators) > MaxItems || slices.ContainsFunc(evaluators, func(e Evaluator[C]) bool { return e == nil }) {
		b.problems = append(b.problems, fmt.Errorf("%v: give at most %d evaluators, and none that is nil", memory, MaxItems))
	}
	b.tree.root = b.add(&root, nil)
	if !b.cut { // or else sound targets would be reported as unknown
		b.resolve()
	}
	if root.source != nil {
		b.problems = append(b.problems, root.source.Value().Err())
	}
	if err := errors.Join(b.problems...); err != nil {
		return nil, err
	}
	parts.add("evaluators", len(evaluators))
	describe(&parts, &root)
	b.tree.definition = define(memory, len(b.names), parts, b.tree.Path)
	return b.tree, nil
}

type builder[C any] struct {
	tree     *Tree[C]
	names    []string
	links    []*link[C]
	cut      bool // states were left out, at a limit
	problems []error
}

// place is where a problem is reported: in a file if there is one.
type place struct {
	state  string
	source *jsonfile.Object
}

func (b *builder[C]) fail(at place, key, format string, args ...any) {
	if at.source != nil {
		at.source.Get(key).Failf(format, args...)
		return
	}
	b.problems = append(b.problems, fmt.Errorf("%v: state %.128q: %s", b.tree.memory, at.state, fmt.Sprintf(format, args...)))
}

func (b *builder[C]) add(s *State[C], parent *node[C]) *node[C] {
	n := &node[C]{
		name: s.Name, hash: xxh3.HashString(s.Name), index: len(b.names),
		conditions: slices.Clone(s.If), utility: s.Utility, tasks: slices.Clone(s.Tasks), rule: s.Select, reactive: s.Reactive,
	}
	at := place{s.Name, s.source}
	b.checkState(at, s, n, parent)
	b.names, b.tree.byHash[n.hash] = append(b.names, s.Name), n

	for _, t := range s.Transitions[:min(len(s.Transitions), MaxItems)] {
		b.checkTransition(place{s.Name, t.source}, &t)
		t.If = slices.Clone(t.If)
		n.links = append(n.links, &link[C]{Transition: t, from: n})
	}
	b.links = append(b.links, n.links...)
	if parent != nil {
		n.path, n.links = slices.Clone(parent.path), append(n.links, parent.links...)
	}
	n.path = append(n.path, n)
	slices.SortStableFunc(n.links, func(x, y *link[C]) int { return cmp.Compare(y.Priority, x.Priority) })

	for i := 0; i < len(s.Children) && !b.cut; i++ {
		if b.cut = len(n.path) == MaxDepth || len(b.names) == MaxStates; b.cut {
			b.fail(at, "children", "the tree passes the limit of %d states, %d deep: make it smaller or flatter", MaxStates, MaxDepth)
		} else {
			n.children = append(n.children, b.add(&s.Children[i], n))
		}
	}
	return n
}

func (b *builder[C]) checkState(at place, s *State[C], n, parent *node[C]) {
	if err := state.CheckName(s.Name); err != nil {
		b.fail(at, "name", "%v", err)
	} else if other := b.tree.byHash[n.hash]; other != nil {
		b.fail(at, "name", "there is already a state %q: give each its own name", other.name)
	}
	b.checkConditions(at, s.If)
	if max(len(s.Tasks), len(s.Transitions)) > MaxItems {
		b.fail(at, "tasks", "it has %d tasks and %d transitions: use at most %d of each", len(s.Tasks), len(s.Transitions), MaxItems)
	}
	if s.Utility != nil && (parent == nil || parent.rule == InOrder) {
		b.fail(at, "utility", "nothing reads its utility: remove it, or let its parent select by utility or at random")
	}
	switch {
	case s.Select > AtRandom:
		b.fail(at, "select", "there is no rule %d: use InOrder, ByUtility or AtRandom", s.Select)
	case s.Reactive && s.Select == AtRandom:
		b.fail(at, "reactive", "a reactive state would draw a new child at every think: use a delay transition to draw again")
	}
}

func (b *builder[C]) checkConditions(at place, conditions []Condition[C]) {
	if len(conditions) > MaxItems || slices.ContainsFunc(conditions, func(c Condition[C]) bool { return c == nil }) {
		b.fail(at, "if", "give at most %d conditions, and none that is nil", MaxItems)
	}
}

func (b *builder[C]) checkTransition(at place, t *Transition[C]) {
	b.checkConditions(at, t.If)
	if t.On > OnDelay {
		b.fail(at, "on", "there is no trigger %d: use OnCondition, OnSuccess, OnFailure, OnEvent or OnDelay", t.On)
		return
	}
	if t.On != OnEvent && t.Event != "" {
		b.fail(at, "event", "only a transition on an event names one: remove it, or change the trigger")
	} else if t.On == OnEvent && state.CheckName(t.Event) != nil {
		b.fail(at, "event", "a transition on an event needs the event's name: give 1 to %d bytes of printable text", state.MaxName)
	}
	if t.On != OnDelay && t.Ticks != 0 {
		b.fail(at, "ticks", "only a transition on a delay has ticks: remove them, or change the trigger")
	} else if t.On == OnDelay && (t.Ticks < 1 || t.Ticks > MaxDelay) {
		b.fail(at, "ticks", "a transition on a delay needs its ticks: give 1 to %d", MaxDelay)
	}
	if t.Priority < -MaxPriority || t.Priority > MaxPriority {
		b.fail(at, "priority", "the priority is %d: use %d to %d", t.Priority, -MaxPriority, MaxPriority)
	}
}

func (b *builder[C]) resolve() {
	for _, l := range b.links {
		at := place{l.from.name, l.source}
		l.to, l.source = b.tree.byHash[xxh3.HashString(l.To)], nil
		switch {
		case l.to == nil && at.source != nil:
			at.source.Get("to").Unknown("state", l.To, b.names)
		case l.to == nil:
			b.fail(at, "to", "a transition leads to the unknown state %.128q: name one of the tree's", l.To)
		case l.On == OnCondition && slices.Contains(l.from.path, l.to):
			b.fail(at, "to", "a transition on a condition never leads to an active state, as %q would be: choose another, or make that one reactive", l.To)
		}
	}
}
