package harvester

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
)

// jitter disturbs the timing of systems, to show that it does not matter. Its
// randomness is real, not seeded, on purpose.
type jitter struct {
	most  time.Duration
	clock cadence.Clock
}

// split returns two delays that add up to no more than the limit.
func (j jitter) split() (before, after time.Duration) {
	if j.most <= 0 {
		return 0, 0
	}
	total := rand.N(j.most) + 1
	before = rand.N(total)
	return before, total - before
}

func (j jitter) wait(ctx context.Context, delay time.Duration) {
	if delay <= 0 {
		return
	}
	elapsed, stop := j.clock.After(delay)
	defer stop()
	select {
	case <-elapsed:
	case <-ctx.Done():
	}
}

func (j jitter) shuffled(agents []entity.ID) []entity.ID {
	if j.most <= 0 {
		return agents
	}
	agents = slices.Clone(agents)
	rand.Shuffle(len(agents), func(a, b int) { agents[a], agents[b] = agents[b], agents[a] })
	return agents
}
