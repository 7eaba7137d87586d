package arena

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	mail       = ticklite.DefineCommand[decision]("mail")
	delivering = ticklite.Define[courier]("courier", ticklite.In(ticklite.Harvest))
)

// Mailbox is the usual way to join an AI to a game, kept as a control and not as
// a model: decisions take effect on whichever tick they arrive. The AI, its views
// and the rules are the same, so two such games agree for just as long as their
// timing does.
//
// The zero value is ready for one simulation. Pass each step the result of Drain.
type Mailbox struct {
	mu      sync.Mutex
	arrived []decision
}

func (m *Mailbox) think(_ context.Context, w *harvester.Window) error {
	return w.FanOut(0, standingAgents(w), func(agent entity.ID, _ *harvester.Batch) {
		d := decide(sense(w.View, agent), w.Rand(agent))
		m.mu.Lock()
		defer m.mu.Unlock()
		if len(m.arrived) == ticklite.MaxOrders { // over three windows of the largest arena
			panic("the mailbox is full: pass the result of Drain to every step")
		}
		m.arrived = append(m.arrived, d)
	})
}

// Drain takes the decisions that have arrived, as an input: a ticklite has no
// other way to hear from outside. It sorts them by agent, which leaves the tick
// of arrival as the only thing that timing decides.
func (m *Mailbox) Drain() ticklite.Input {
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

// courier carries out a step's mail, with the checks that a batch would require.
type courier struct{}

func (*courier) Calculate(*ticklite.View) {}

func (*courier) Apply(w *ticklite.Writer) {
	for _, d := range mail.All(w) {
		if standing.Get(w, d.Agent) && (d.Medkit == 0 || w.Alive(d.Medkit)) {
			d.act(w)
		}
	}
}
