package statetree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/plain"
)

// MaxTransitions bounds the transitions of one think. Each event starts the count
// again.
const MaxTransitions = 64

// ErrLoop is the cause of a step or window that failed at MaxTransitions.
var ErrLoop = errors.New("the transitions loop")

// thinker is the scratch space of one think.
type thinker[C any] struct {
	progress[C]
	tree       *Tree[C]
	active     []*node[C] // nil for a state that the tree no longer has
	frames     []frame    // one for each of active
	trail      []*node[C] // the leaves entered since the last event
	candidates [MaxDepth][]candidate[C]
}

// progress is the part of a thinker that each think starts at zero.
type progress[C any] struct {
	agent  Agent[C]
	now    cadence.Tick
	key    uint64 // of the draws
	moves  uint64
	ticked [MaxStates / 64]uint64
}

// Think takes one agent through a think, if it is running. Pass a window and the
// agent's batch, or a ticklite's writer as both. A batch is skipped whole if the
// agent is started, stopped or moved on by another think before it is issued.
//
// A loop fails the window or the step with [ErrLoop].
func (t *Tree[C]) Think(r access.Reader, w access.Writer, agent entity.ID) {
	memory := t.memory.rows.Get(r, agent)
	if !memory.Running {
		return
	}
	out := state.Writing(w)
	out.World.Part(t.definition) // panics unless the tree is in the rules
	k, _ := t.thinkers.Get().(*thinker[C])
	if k == nil {
		k = &thinker[C]{tree: t}
	}
	defer k.release()

	k.now = r.Tick()
	k.agent = Agent[C]{ID: agent, View: r, Writer: w, Rand: fixed.NewRand(out.World.Seed^t.key, uint64(k.now), uint64(agent))}
	k.key = k.agent.Rand.Uint64()
	for _, evaluate := range t.evaluators {
		evaluate(&k.agent)
	}
	k.resume(memory.Path)
	if !k.run(memory.Events) {
		out.Fail(k.loop())
		return
	}

	verbs := t.memory.verbs(out)
	if handled := memory.Events.Len(); handled > 0 || k.differs(memory.Path) {
		verbs.advance.Do(out, agent, change{memory.Revision, plain.ListOf(k.frames...), uint32(handled)})
	}
	if out.Batch != nil && len(out.Batch.Bytes) > 0 {
		verbs.require.Do(out, agent, memory.Revision)
	}
}

func (k *thinker[C]) release() {
	k.progress, k.active, k.frames, k.trail = progress[C]{}, k.active[:0], k.frames[:0], k.trail[:0]
	k.tree.thinkers.Put(k)
}

func (k *thinker[C]) differs(path plain.List[frame]) bool {
	differs := path.Len() != len(k.frames)
	for i := 0; i < len(k.frames) && !differs; i++ {
		differs = path.At(i) != k.frames[i]
	}
	return differs
}

// resume leaves the agent on a whole path of this tree, or on none.
func (k *thinker[C]) resume(path plain.List[frame]) {
	var leaf *node[C]
	for i := range path.Len() {
		f := path.At(i)
		leaf = k.tree.byHash[f.State]
		k.active, k.frames = append(k.active, leaf), append(k.frames, f)
	}
	if leaf == nil || len(leaf.children) > 0 || !slices.Equal(k.active, leaf.path) {
		k.move(k.leafOf(k.tree.root), MaxDepth)
		return
	}
	for depth, n := range leaf.path[:leaf.depth()] {
		if !n.reactive {
			continue
		}
		chosen := k.leafBelow(n)
		if chosen == nil {
			k.move(k.leafOf(k.tree.root), MaxDepth)
			return
		}
		if chosen.path[depth+1] != leaf.path[depth+1] {
			k.move(chosen, MaxDepth)
			return
		}
	}
}

// run handles the events and ticks the tasks. It returns false for a loop.
func (k *thinker[C]) run(events plain.List[Event]) bool {
	for next := 0; len(k.active) > 0; {
		if len(k.trail) > MaxTransitions {
			return false
		}
		if next < events.Len() {
			// The event waits its turn behind a condition or delay that outranks it.
			if taken := k.transit(OnEvent, events.At(next), MaxDepth); taken == nil || taken.On == OnEvent {
				next, k.trail = next+1, k.trail[:0]
			}
			k.agent.Event = Event{}
			continue
		}
		if k.transit(OnCondition, Event{}, MaxDepth) != nil {
			continue
		}
		outcome, done := k.tick()
		if done == nil {
			break
		}
		if k.transit(outcome, Event{}, done.depth()) == nil {
			k.move(k.leafOf(k.tree.root), done.depth())
		}
	}
	return true
}

// transit takes the first transition that applies: on a condition, on a delay or
// on what has just happened. A state at depth done has completed.
func (k *thinker[C]) transit(happened Trigger, event Event, done int) *link[C] {
	for _, l := range k.active[len(k.active)-1].links {
		keep, applies := min(done, l.to.depth()), l.On == happened
		k.agent.Event = Event{}
		switch l.On {
		case OnCondition:
			applies = !k.isActive(l.to)
		case OnDelay:
			applies = k.now-k.frames[l.from.depth()].Entered >= cadence.Tick(l.Ticks)
			keep = min(keep, l.from.depth())
		case OnEvent:
			applies, k.agent.Event = applies && l.Event == event.Name, event
		case OnSuccess, OnFailure:
			applies = applies && l.from.depth() <= done
		}
		if !applies || !meets(&k.agent, l.If) {
			continue
		}
		if leaf := k.reach(l.to); leaf != nil {
			k.move(leaf, keep)
			k.trail = append(k.trail, leaf)
			return l
		}
	}
	return nil
}

func (k *thinker[C]) isActive(n *node[C]) bool {
	return n.depth() < len(k.active) && k.active[n.depth()] == n
}

// move makes a leaf active, or no state if it is nil. Of the states that the two
// paths share, at most keep stay as they are.
func (k *thinker[C]) move(leaf *node[C], keep int) {
	var path []*node[C]
	if leaf != nil {
		path = leaf.path
	}
	shared := 0
	for shared < min(keep, len(path)) && k.isActive(path[shared]) {
		shared++
	}
	for depth := len(k.active) - 1; depth >= shared; depth-- {
		if k.active[depth] == nil {
			continue
		}
		k.agent.Entered = k.frames[depth].Entered
		for _, task := range slices.Backward(k.active[depth].tasks) {
			if task.Exit != nil {
				task.Exit(&k.agent)
			}
		}
	}
	k.active, k.frames, k.agent.Entered = k.active[:shared], k.frames[:shared], k.now
	for _, n := range path[shared:] {
		k.active, k.frames = append(k.active, n), append(k.frames, frame{n.hash, k.now})
		for _, task := range n.tasks {
			if task.Enter != nil {
				task.Enter(&k.agent)
			}
		}
	}
	k.moves++
}

// tick runs the tasks of the active states that have not had their turn, up to the
// first that completes its state.
func (k *thinker[C]) tick() (outcome Trigger, done *node[C]) {
	for depth, n := range k.active {
		word, bit := &k.ticked[n.index/64], uint64(1)<<(n.index%64)
		if *word&bit != 0 {
			continue
		}
		*word |= bit
		k.agent.Entered = k.frames[depth].Entered
		for _, task := range n.tasks {
			if task.Tick == nil {
				continue
			}
			if status := task.Tick(&k.agent); status == Success {
				return OnSuccess, n
			} else if status != Running {
				return OnFailure, n
			}
		}
	}
	return 0, nil
}

func (k *thinker[C]) loop() error {
	var names []string
	for _, n := range k.trail[len(k.trail)/2:] {
		if !slices.Contains(names, n.name) {
			names = append(names, n.name)
		}
	}
	return fmt.Errorf("%v: %w: agent %v passed the limit of %d in one think, going through %q: make their conditions exclude each other, or add a delay",
		k.tree.memory, ErrLoop, k.agent.ID, MaxTransitions, names)
}
