package process

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/ticklite"
)

// order is a row of a command's column.
type order struct {
	command       *definition
	player, index int
	value         []byte
}

func (o *observation) inputs(commands shelf) {
	for tick := range o.window.Ticks() {
		orders := o.orders(commands, tick)
		for player := range ticklite.MaxPlayers {
			held := ticklite.HeldAt(o.window, player, tick)
			if held == (ticklite.Held{}) && (len(orders) == 0 || orders[0].player != player) {
				continue
			}
			o.item(`{"tick":%d,"player":%d,"buttons":%d,"sticks":%s,"orders":[`, tick, player, held.Buttons, o.marshal(held.Sticks))
			for ; len(orders) > 0 && orders[0].player == player; orders = orders[1:] {
				command := orders[0].command
				o.item(`{"command":%s,"value":%s}`, o.marshal(command.name), o.decode(command.value, orders[0].value))
			}
			o.put("]}")
		}
	}
}

// orders returns those of the step that made a tick, by player and then as given.
func (o *observation) orders(commands shelf, tick cadence.Tick) (orders []order) {
	at := o.access.Past(tick, o.access.Recent, "the system's Width")
	for _, d := range commands {
		rows := map[int][]byte{}
		for i := range o.rows(d, at, func(index int, row []byte) { rows[index] = row }) {
			row := rows[i]
			if row == nil { // player 0's first order may be all zero, and so on a blank page
				row = make([]byte, 8+d.value.Size())
			}
			orders = append(orders, order{d, int(binary.LittleEndian.Uint32(row)), int(binary.LittleEndian.Uint32(row[4:])), row[8:]})
		}
	}
	slices.SortFunc(orders, func(a, b order) int { return cmp.Or(a.player-b.player, a.index-b.index) })
	return orders
}
