package main

import (
	"fmt"
	"runtime"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// scene is a standard scene, and the ticks that it takes to reach its usual state.
type scene struct {
	name         string
	size, warmUp int
	make         func(size int) standard.Scene
}

var (
	swarm   = scene{"swarm", 10_000, 2 * rate, standard.Swarm}
	pile    = scene{"pile", 1000, 4 * rate, standard.Pile}
	pyramid = scene{"pyramid", 40, rate, standard.Pyramid}
)

func (s scene) config(t *trial) sim.Config {
	made := s.make(t.of(s.size))
	return sim.Config{
		Physics: physics.Config{Gravity: made.Gravity, NoSleep: true},
		Setup:   func(w *ticklite.Writer) { made.Build(w) },
	}
}

func (t *trial) arena(agents int) sim.Config {
	return must(arena.Config(arena.Options{Agents: t.of(agents)}))
}

func stepRows() (rows []row) {
	for _, c := range []struct {
		solver physics.Solver
		goal   goal
	}{{portable.Solver(), atMost(0.5, 0.25)}, {chipmunk.Solver(), atMost(1.25, 1)}} {
		for _, s := range []scene{swarm, pile, pyramid} {
			rows = append(rows, row{fmt.Sprintf("Tick of the %s, %s, over cp's step", s.name, c.solver.Name()), c.goal, func(t *trial) result {
				config := s.config(t)
				config.Physics.Solver = c.solver
				game, space := t.start(config, s.warmUp), t.twin(config, s.warmUp)
				return t.compare(ticking(game), repeat(turnTicks, func() { space.Step(1.0 / rate) }))
			}})
		}
	}
	return rows
}

func workerRows() []row {
	speedUp := func(t *trial, config sim.Config, warmUp int) result {
		one := t.start(config, warmUp)
		config.Workers = 2
		r := t.compare(ticking(one), ticking(t.start(config, warmUp)))
		r.detail += "; " + betweenCores(100_000/(t.shrink*t.shrink))
		return r
	}
	return []row{
		{"One worker over two: pile", atLeast(1.4, 1.8), func(t *trial) result { return speedUp(t, pile.config(t), pile.warmUp) }},
		// The warm-up ends just before a window opens, and so does each turn: little of
		// one side's thinking then runs on into the other's turn.
		{"One worker over two: arena of 5,000", atLeast(1.4, 1.8), func(t *trial) result { return speedUp(t, t.arena(5000), 2*rate-1) }},
		// With one worker the AI still thinks on a second core, unless Go has only one.
		{"One core over two: arena of 5,000", goal{}, func(t *trial) result {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
			on := func(cores int) side {
				config := t.arena(5000)
				config.Workers = cores
				turn := ticking(t.start(config, 2*rate-1))
				return func() float64 {
					runtime.GOMAXPROCS(cores)
					return turn()
				}
			}
			return t.compare(on(1), on(2))
		}},
		{"One worker over two: swarm", goal{}, func(t *trial) result { return speedUp(t, swarm.config(t), swarm.warmUp) }},
	}
}

func queryRows() []row {
	cast := func(radius fixed.Q32) func(*trial) result {
		return func(t *trial) result {
			config := swarm.config(t)
			game, space := t.start(config, swarm.warmUp), t.twin(config, swarm.warmUp)
			view := must(game.Pin())
			defer view.Release()
			world, random := view.Physics(), fixed.NewRand(2, 0, 0)
			reach := fixed.Int(t.of(swarm.size)).Sqrt() * 6 / 5 // four fifths of the way to the walls
			casts := make([][2]fixed.Vec, t.of(4096))
			for i := range casts {
				from := fixed.Vec{X: random.Between(-reach, reach), Y: random.Between(-reach, reach)}
				casts[i] = [2]fixed.Vec{from, from.Add(random.Direction().Scale(fixed.Int(30)))}
			}
			each := func(ask func(from, to fixed.Vec)) side {
				i := 0
				return repeat(len(casts), func() {
					ask(casts[i][0], casts[i][1])
					i = (i + 1) % len(casts)
				})
			}
			return t.compare(
				each(func(from, to fixed.Vec) { world.Cast(from, to, radius, physics.Filter{}) }),
				each(func(from, to fixed.Vec) { castIn(space, from, to, radius) }))
		}
	}
	return []row{
		{"Ray on a view, over cp's", atMost(0.2, 0.12), cast(0)},
		{"Circle cast on a view, over cp's", atMost(0.25, 0.12), cast(fixed.Half)},
	}
}
