// Package stock holds the rules that most games need: timers, forces, damage,
// regeneration, modifiers, projectiles and weapons.
//
// Set sim.Config.Definitions to the result of [Definitions]. Then start a ticklite
// with its kind's Add, from a ticklite, setup or a request batch. It acts on its
// owner, and the usual options time it:
//
//	stock.Burns.Add(w, stock.Burn{Amount: fixed.Int(2)},
//		ticklite.Owner(victim), ticklite.Every(12), ticklite.For(120))
//
// What happens is told as an [Event]. Handle one at once with [On], or read those
// of the last step with [Events]. docs/stock.md has the exact ticks.
package stock

import (
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
)

func init() {
	for _, d := range Definitions() {
		state.SetRemedy(d, "set Config.Definitions to stock.Definitions(...), with the game's own as its arguments")
	}
}

// Definitions returns the stock definitions and a game's own, for
// sim.Config.Definitions.
func Definitions(game ...sim.Definition) []sim.Definition {
	return append([]sim.Definition{
		services, resolvers, standby, launches, reloads,
		Health, Shield, Weapons, Tags,
		Timers, Repeats, Waits, Pushes, Burns, Regenerations, Modifiers, Projectiles, Arcs, Homings,
		Movers, Steer, motions, moverKind,
	}, game...)
}
