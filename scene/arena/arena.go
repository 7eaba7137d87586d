// Package arena is a small game, and a model for writing one.
//
// Two teams of agents hunt each other among walls. A shot wounds and sets its
// victim burning; the fallen drop a medkit and respawn. Player 0 can direct the
// red team with [Rally].
//
// Pass the result of [Config] to sim.New, and read the game with [Summarize]. A
// renderer can listen for the cues [Shot] and [Hit].
//
// legs.go and rally.go are ticklites of its own. shot.go, health.go and medkit.go
// start stock ones, and handle their events.
// The AI is a state tree that runs as an outside system. soldier.tree.json arranges
// what ai.go names: sense.go reads a frozen view, and tasks.go writes requests.
package arena

import (
	"cmp"
	"fmt"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The default and limits of Options.Agents.
const (
	DefaultAgents = 200
	MinAgents     = 2
	MaxAgents     = 20_000
)

const (
	// Rate is the ticks in a second. The rules count ticks, so another
	// sim.Config.Rate changes the game's balance.
	Rate = 120
	// Width is the ticks from the view that the AI sees to the effect of its
	// decisions.
	Width = 8
)

// Options describes an arena. The zero value is the default game.
type Options struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	// Agents counts both teams. The field grows with it, so the crowding, and the
	// cost of an agent, stay the same.
	Agents int
}

// Config returns the game. The caller may then set Seed, Physics.Solver and the
// local settings, such as Workers and Jitter.
func Config(o Options) (sim.Config, error) { return configWith(o, nil) }

// configWith gives the AI's decisions to a mailbox, if there is one, in place of the
// harvester. That breaks determinism on purpose.
func configWith(o Options, control *mailbox) (sim.Config, error) {
	agents := cmp.Or(o.Agents, DefaultAgents)
	if agents < MinAgents || agents > MaxAgents {
		return sim.Config{}, fmt.Errorf("an arena cannot have %d agents: use %d to %d", agents, MinAgents, MaxAgents)
	}
	t, err := tree()
	if err != nil {
		return sim.Config{}, err
	}
	ai := t.System()
	ai.Name, ai.Width = "ai", Width
	if control != nil {
		ai.Run = control.intercept(t)
	}
	return sim.Config{
		Rate: Rate,
		Definitions: stock.Definitions(
			label.Name, soldiers, t, minds, // of an entity
			fieldCorner, rallyFlag, score, shotsFired, hits, heals, respawns, // of the world
			walking, rallying, delivering, // ticklites
			Rally, mail, // commands
			Shot, Hit, // cues
			stock.On(stock.Hit, strike), stock.On(stock.Died, fall), stock.On(respawnEvent, respawn),
		),
		Systems: []harvester.System{ai},
		Setup: func(w *ticklite.Writer) {
			f := fieldFor(agents)
			f.build(w)
			for n := range agents {
				enlist(w, team(n%2), n/2, f)
			}
			rallying.Add(w, rally{})
			if control != nil {
				delivering.Add(w, courier{})
			}
		},
	}, nil
}
