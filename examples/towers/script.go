package main

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

// script stands in for a player, who fortifies one side of the keep. It depends
// on the tick alone, so it needs no saving and the checker may ask it twice.
func script(seat int, from cadence.Tick) ticklite.Input {
	outward := int32(2*seat - 1)
	cell := func(out, up int32) plain.Point { return plain.Point{X: keep.X + out*outward, Y: keep.Y + up} }
	place := func(kind tables.Key[towerKind], out, up int32) ticklite.Order {
		return build.Order(plan{Kind: kind, Cell: cell(out, up)})
	}

	var orders []ticklite.Order
	switch from {
	case 5:
		orders = append(orders, place("arrow", 28, 2), place("arrow", 18, -3))
	case 20:
		for up := int32(-5); up <= 5; up++ {
			orders = append(orders, place("wall", 22, up))
		}
	case 40:
		orders = append(orders, sell.Order(cell(28, 2)), place("cannon", 20, 2))
	case 450:
		orders = append(orders, place("arrow", 6, -2))
	}
	return ticklite.Input{Orders: orders}
}

// scripts gives every seat's input, for a game on one machine.
func scripts(from cadence.Tick) []ticklite.Input {
	inputs := make([]ticklite.Input, seats)
	for seat := range inputs {
		inputs[seat] = script(seat, from)
	}
	return inputs
}
