package main

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// amongIdle is a swarm of 100 beside n bodies, half asleep and half static, each
// with a ticklite that is not due.
func amongIdle(n int) sim.Config {
	return sim.Config{Definitions: []sim.Definition{counting}, Setup: func(w *ticklite.Writer) {
		standard.Swarm(100).Build(w)
		for i := range n {
			id, def := w.Spawn(), physics.BodyDef{Position: fixed.V(20+2*(i%300), 2*(i/300)-300)}
			if i%2 == 1 {
				def.Type = physics.Static
			}
			physics.AddBody(w, id, def, physics.Circle(fixed.Half))
			counting.Add(w, counter{}, ticklite.Owner(id), ticklite.Offset(1_000_000+i))
		}
	}}
}

func idleRows() []row {
	return []row{{"100 moving bodies among 100,000 idle bodies and ticklites, over the 100 alone", atMost(2, 1.2), func(t *trial) result {
		crowded, alone := t.start(amongIdle(t.of(100_000)), 2*rate), t.start(amongIdle(0), 2*rate)
		return t.compare(repeat(rate, func() { steps(crowded, 1) }), repeat(rate, func() { steps(alone, 1) }))
	}}}
}
