package arena

import (
	"context"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
)

// think is the outside system. It has no state of its own, so it gives the same
// requests for the same view, on whichever goroutines and however late it runs.
func think(_ context.Context, w *harvester.Window) error {
	return w.FanOut(0, standingAgents(w), func(agent entity.ID, b *harvester.Batch) {
		d := decide(sense(w.View, agent), w.Rand(agent))

		// The world moves on for Width ticks before the batch is issued. By then
		// the agent may have fallen, or another may have taken the medkit.
		standing.Require(b, agent, true)
		if d.Medkit != 0 {
			b.RequireAlive(d.Medkit)
		}
		d.act(b)
	})
}

func standingAgents(w *harvester.Window) (agents []entity.ID) {
	for agent := range standing.All(w) {
		agents = append(agents, agent)
	}
	return agents
}
