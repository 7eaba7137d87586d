package arena

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	mail       = ticklite.DefineCommand[decision]("mail")
	delivering = ticklite.Define[courier]("courier", ticklite.In(ticklite.Harvest))
)

// mailbox is the usual way to join an AI to a game, kept as a control and not as
// a model: decisions take effect on whichever tick they arrive. The AI, its views
// and the rules are the same, so two such games agree for just as long as their
// timing does.
//
// The zero value is ready for one simulation. Pass each step the result of drain.
type mailbox struct {
	mu      sync.Mutex
	arrived []decision
}

// decision is what one agent's think requested, in the bytes of its batch.
type decision struct {
	Agent    entity.ID
	Requests string
}

// intercept runs the tree, and empties each batch into the mailbox.
func (m *mailbox) intercept(t *statetree.Tree[senses]) func(context.Context, *harvester.Window) error {
	return func(_ context.Context, w *harvester.Window) error {
		return w.FanOut(0, slices.Collect(tactics.Agents(w)), func(agent entity.ID, b *harvester.Batch) {
			t.Think(w, b, agent)
			if record := state.Writing(b).Batch; len(record.Bytes) > 0 {
				m.post(decision{agent, string(record.Bytes)})
				record.Bytes = nil
			}
		})
	}
}

func (m *mailbox) post(d decision) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.arrived) == ticklite.MaxOrders { // over three windows of the largest arena
		panic("the mailbox is full: pass the result of drain to every step")
	}
	m.arrived = append(m.arrived, d)
}

// drain takes the decisions that have arrived, as an input: a ticklite has no
// other way to hear from outside. It sorts them by agent, which leaves the tick
// of arrival as the only thing that timing decides.
func (m *mailbox) drain() ticklite.Input {
	m.mu.Lock()
	defer m.mu.Unlock()
	slices.SortStableFunc(m.arrived, func(a, b decision) int { return cmp.Compare(a.Agent, b.Agent) })
	var input ticklite.Input
	for _, d := range m.arrived {
		input.Orders = append(input.Orders, mail.Order(d))
	}
	m.arrived = m.arrived[:0]
	return input
}

// courier issues a step's mail, as a harvester would a block.
type courier struct{}

func (*courier) Apply(w *ticklite.Writer) {
	access := state.Writing(w)
	for _, d := range mail.All(w) {
		batch := state.Batch{Source: d.Agent, Bytes: []byte(d.Requests)}
		if _, err := access.World.Check(&batch); err != nil {
			panic(err)
		}
		access.Issue(&batch, new(state.Outcome))
	}
}
