package main

import (
	"context"
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// after is a side that times f alone, each time after an untimed call of prepare.
func after(calls int, prepare, f func()) side {
	once := repeat(1, f)
	return func() (seconds float64) {
		for range calls {
			prepare()
			seconds += once()
		}
		return seconds / float64(calls)
	}
}

func historyRows() []row {
	return []row{
		{"Realm advance and first ray, over a tick of the swarm", atMost(0.15, 0.05), realmAdvance(func(v *shadow.View) {
			v.Physics().Cast(fixed.Vec{}, fixed.V(30, 0), 0, physics.Filter{})
		})},
		{"Realm advance, listing all 10,000 changes, over that tick", goal{}, realmAdvance(func(v *shadow.View) {
			for change := range v.Physics().Changes() {
				_ = change
			}
		})},
		{"Rolling the swarm back 8 ticks, over a tick", atMost(0.15, 0.05), func(t *trial) result {
			game := t.start(swarm.config(t), swarm.warmUp)
			return t.compare(after(2, func() { steps(game, 8) }, func() { check(game.Rollback(game.Tick() - 8)) }), ticking(game))
		}},
		{"Rolling the arena back 12 ticks and simulating them again, in ticks", atMost(13, 9), resimulation(false)},
		{"The same, when a corrected input makes the AI think again", atMost(13, 9), resimulation(true)},
	}
}

func realmAdvance(read func(*shadow.View)) func(*trial) result {
	return func(t *trial) result {
		game := t.start(swarm.config(t), swarm.warmUp)
		realm := must(game.Realm(8))
		return t.compare(after(turnTicks, func() { steps(game, 1) }, func() {
			view := must(realm.Pin())
			read(view)
			view.Release()
		}), ticking(game))
	}
}

// resimulation rolls back after every tick, and so at every phase of a window.
func resimulation(corrected bool) func(*trial) result {
	const depth = 12
	return func(t *trial) result {
		config := t.arena(arena.DefaultAgents)
		game, plain := t.start(config, 2*rate), t.start(config, 2*rate)
		steps(game, depth)
		steps(plain, depth)
		var seconds []float64
		again := after(turnTicks, func() { steps(game, 1) }, func() {
			check(game.Rollback(game.Tick() - depth))
			stepWith(game, corrected)
			steps(game, depth-1)
		})
		r := t.compare(func() float64 {
			seconds = append(seconds, again())
			return seconds[len(seconds)-1]
		}, ticking(plain))
		r.detail += fmt.Sprintf("; %.0f%% of the 8.3 ms budget", 100*rate*quantile(seconds, 0.5))
		return r
	}
}

// stepWith may press a button that the arena ignores, which still changes the hash.
func stepWith(game *sim.Sim, pressed bool) {
	var inputs []ticklite.Input
	if pressed {
		inputs = []ticklite.Input{{Held: ticklite.Held{Buttons: arena.Dismiss << 1}}}
	}
	check(game.StepWait(context.Background(), inputs...))
}
