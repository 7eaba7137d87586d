package scene

import (
	"github.com/shadowtick/shadowtick/stock"
)

// Stock returns a registry of package stock's ticklites and attributes, and a
// game's own entries.
func Stock(game ...Entry) Registry {
	r := Registry{
		Attribute(stock.Health), Attribute(stock.Shield), Attribute(stock.Weapons), Tags(stock.Tags),
		Ticklite(stock.Timers), Ticklite(stock.Repeats), Ticklite(stock.Waits), Ticklite(stock.Pushes),
		Ticklite(stock.Burns), Ticklite(stock.Regenerations), Ticklite(stock.Modifiers),
		Ticklite(stock.Projectiles), Ticklite(stock.Arcs), Ticklite(stock.Homings),
	}
	for _, d := range stock.Definitions() { // listing a definition twice is harmless
		r = append(r, Hidden(d))
	}
	return append(r, game...)
}
