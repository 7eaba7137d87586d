package main

import (
	"slices"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

// plan is what a player asks to have built.
type plan struct {
	Kind tables.Key[towerKind]
	Cell plain.Point
}

type tower struct {
	Kind tables.Key[towerKind]
	Cell plain.Point
	Seat int32
}

var (
	build = ticklite.DefineCommand[plan]("build")
	sell  = ticklite.DefineCommand[plain.Point]("sell")

	towers   = attributes.Define[tower]("tower")
	builders = ticklite.Define[builder]("builder", ticklite.In(ticklite.Early))
	gunners  = ticklite.Define[gunner]("gunner")
)

// builder carries out the players' orders. It ignores those that break the rules:
// they come from other machines, and a panic here would end the game for everyone.
type builder struct{}

// Apply does all the work, because two orders may want the same cell or the same gold,
// and only here does one see what the earlier did. It takes sales first, so that a
// player can replace a tower in one tick.
func (*builder) Apply(w *ticklite.Writer) {
	for from, cell := range sell.All(w) {
		sellTower(w, from.Player, cell)
	}
	for from, p := range build.All(w) {
		buildTower(w, from.Player, p)
	}
}

func buildTower(w *ticklite.Writer, seat int, p plan) {
	cells, kind := board.Get(w), towerKinds.Get(w, p.Kind)
	free := cells.Contains(p.Cell) && cells.At(p.Cell) == 0 && p.Cell != keep && !slices.Contains(gates[:], p.Cell)
	if !free || !towerKinds.Has(w, p.Kind) || seat >= seats || gold.Get(w)[seat] < kind.Cost {
		return
	}
	id := w.Spawn()
	towers.Set(w, id, tower{Kind: p.Kind, Cell: p.Cell, Seat: int32(seat)})
	if kind.Damage > 0 {
		stock.Weapons.Set(w, id, stock.Weapon{Cooldown: kind.ReloadTicks})
		gunners.Add(w, gunner{}, ticklite.Owner(id))
	}
	earn(w, seat, -kind.Cost)
	board.Set(w, cells.With(p.Cell, id))
	flowStale.Set(w, true)
}

// sellTower refunds half the cost, and only to the player who paid it.
func sellTower(w *ticklite.Writer, seat int, cell plain.Point) {
	cells := board.Get(w)
	if !cells.Contains(cell) {
		return
	}
	id := cells.At(cell)
	t := towers.Get(w, id)
	if id == 0 || int(t.Seat) != seat {
		return
	}
	w.Despawn(id)
	earn(w, seat, towerKinds.Get(w, t.Kind).Cost/2)
	board.Set(w, cells.With(cell, 0))
	flowStale.Set(w, true)
}

// gunner shoots the nearest creep in its tower's range. The search is the costly
// part, so it is in Calculate, where all towers run in parallel.
type gunner struct{ target entity.ID }

func (g *gunner) Calculate(v *ticklite.View) {
	g.target = 0
	if !stock.CanFire(v, v.Owner()) {
		return
	}
	t := towers.Get(v, v.Owner())
	// Only creeps have bodies, so there is nothing to filter out.
	if hit, ok := v.Physics().Nearest(centre(t.Cell), towerKinds.Get(v, t.Kind).Range, physics.Filter{}); ok {
		g.target = hit.Body
	}
}

func (g *gunner) Apply(w *ticklite.Writer) {
	if w.Alive(g.target) && stock.Fire(w, w.Owner()) {
		kind := towerKinds.Get(w, towers.Get(w, w.Owner()).Kind)
		stock.Hurt(w, g.target, stock.Damage{Amount: kind.Damage, Source: w.Owner()})
	}
}
