package statetree

import (
	"errors"
	"fmt"
	"iter"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/plain"
)

// MaxEvents bounds the events that wait for one agent. One more fails the step.
const MaxEvents = 1024

// Event is a message to an agent's tree.
type Event struct {
	Name string
	// About is for the game's use: who attacked, or what was found.
	About entity.ID
}

type definition = state.Def

// Memory is the handle of what one tree's agents remember. It is apart from the
// Tree so that rules and tasks can start agents and send events without it.
type Memory struct {
	*definition
	rows attributes.Attribute[row]
}

type row struct {
	Running bool
	// Revision counts every change but the arrival of an event. It outlasts Stop,
	// so that a think from before a Stop and a Start is still known to be stale.
	Revision uint64
	Path     plain.List[frame]
	Events   plain.List[Event]
}

type frame struct {
	State   uint64 // the hash of its name
	Entered cadence.Tick
}

// change is the outcome of a think. It counts the events that were handled, and
// does not list those that are left, since more may arrive before it is issued.
type change struct {
	Revision uint64
	Path     plain.List[frame]
	Handled  uint32
}

type verbs struct {
	reset   *state.Verb[bool]
	send    *state.Verb[Event]
	advance *state.Verb[change]
	require *state.Verb[uint64]
}

// Define returns the handle of a tree's memory, which is an attribute of that
// name. Listing its Tree in sim.Config.Definitions lists it too.
func Define(name string) Memory {
	m := Memory{rows: attributes.Define[row](name)}
	m.definition = state.NewDef("state tree", name, m.install)
	return m
}

func (m Memory) install(w *state.World) (any, error) {
	if err := w.Install([]state.Definition{m.rows}); err != nil {
		return nil, err
	}
	var v verbs
	var errs [4]error
	tree := "tree " + m.rows.Name()
	v.reset, errs[0] = state.NewVerb(w, state.Verb[bool]{Name: "run " + tree, Apply: m.reset})
	v.send, errs[1] = state.NewVerb(w, state.Verb[Event]{Name: "send to " + tree, Apply: m.send, Check: checkEvent})
	v.advance, errs[2] = state.NewVerb(w, state.Verb[change]{Name: "advance " + tree, Apply: m.advance})
	v.require, errs[3] = state.NewVerb(w, state.Verb[uint64]{Name: "revision of " + tree, Apply: m.unchanged, Guard: true})
	return &v, errors.Join(errs[:]...)
}

func (m Memory) verbs(a *state.Access) *verbs { return a.World.Part(m.definition).(*verbs) }

// Start makes an agent select from the root at its next think. If it was running,
// it forgets its states and events as for Stop.
func (m Memory) Start(w access.Writer, agent entity.ID) {
	a := state.Writing(w)
	m.verbs(a).reset.Do(a, agent, true)
}

// Stop makes an agent forget its states and events, and think no more. No Exit is
// called, and the batch of a think that is under way is skipped.
func (m Memory) Stop(w access.Writer, agent entity.ID) {
	a := state.Writing(w)
	m.verbs(a).reset.Do(a, agent, false)
}

// Send queues an event for the agent's next think, if it is running. Each event is
// offered to the transitions once, in the order sent.
func (m Memory) Send(w access.Writer, agent entity.ID, e Event) {
	a := state.Writing(w)
	m.verbs(a).send.Do(a, agent, e)
}

// Agents yields those that are running, in id order.
func (m Memory) Agents(r access.Reader) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) {
		for agent, row := range m.rows.All(r) {
			if row.Running && !yield(agent) {
				return
			}
		}
	}
}

func (m Memory) reset(a *state.Access, agent entity.ID, running bool) bool {
	if r := m.rows.Get(peek.At(a), agent); running || r.Running {
		m.rows.Set(a.Writes(), agent, row{Running: running, Revision: r.Revision + 1})
	}
	return m.rows.Has(peek.At(a), agent)
}

func checkEvent(e Event) error { return state.CheckName(e.Name) }

func (m Memory) send(a *state.Access, agent entity.ID, e Event) bool {
	r := m.rows.Get(peek.At(a), agent)
	if !r.Running {
		return false
	}
	if r.Events.Len() >= MaxEvents {
		panic(fmt.Errorf("%v: %v has reached the limit of %d waiting events: send fewer, or see that the tree thinks", m.rows, agent, MaxEvents))
	}
	r.Events = r.Events.Append(e)
	m.rows.Set(a.Writes(), agent, r)
	return true
}

func (m Memory) unchanged(a *state.Access, agent entity.ID, revision uint64) bool {
	r := m.rows.Get(peek.At(a), agent)
	return r.Running && r.Revision == revision
}

func (m Memory) advance(a *state.Access, agent entity.ID, c change) bool {
	if !m.unchanged(a, agent, c.Revision) {
		return false // one of the think's own tasks called Start or Stop
	}
	events := m.rows.Get(peek.At(a), agent).Events
	next := row{Running: true, Revision: c.Revision + 1, Path: c.Path}
	if int64(c.Handled) < int64(events.Len()) {
		next.Events = events.Slice(int(c.Handled), events.Len())
	}
	m.rows.Set(a.Writes(), agent, next)
	return true
}
