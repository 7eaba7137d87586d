package abi

import (
	"fmt"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// inputs holds what each player holds, and the orders that no step has delivered.
type inputs struct {
	mu    sync.Mutex
	seats []seat
	step  []ticklite.Input // the last that gather gave
}

type seat struct {
	ticklite.Input
	bytes    int // in Orders
	gathered int // of Orders, by the step under way
}

func (s *seat) dropOrders() { s.Orders, s.bytes, s.gathered = nil, 0, 0 }

func (in *inputs) seat(player uint32) *seat {
	for int(player) >= len(in.seats) {
		in.seats = append(in.seats, seat{})
	}
	return &in.seats[player]
}

// gather returns the inputs of a step. Their orders stay queued until spend.
func (in *inputs) gather() []ticklite.Input {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.step = in.step[:0]
	for i := range in.seats {
		s := &in.seats[i]
		in.step, s.gathered = append(in.step, s.Input), len(s.Orders)
	}
	return in.step
}

// spend follows a step that was taken. Orders that came during it stay.
func (in *inputs) spend() {
	in.mu.Lock()
	defer in.mu.Unlock()
	for i := range in.seats {
		s := &in.seats[i]
		for _, order := range s.Orders[:s.gathered] {
			s.bytes -= len(order.Data)
		}
		s.Orders, s.gathered = slices.Delete(s.Orders, 0, s.gathered), 0
	}
}

// take returns player 0's input for a session, which then owns its orders.
func (in *inputs) take() ticklite.Input {
	in.mu.Lock()
	defer in.mu.Unlock()
	s := in.seat(0)
	defer s.dropOrders()
	return s.Input
}

func (in *inputs) dropOrders() {
	in.mu.Lock()
	defer in.mu.Unlock()
	for i := range in.seats {
		in.seats[i].dropOrders()
	}
}

func (in *inputs) hold(player uint32, input ticklite.Input) {
	in.mu.Lock()
	defer in.mu.Unlock()
	s := in.seat(player)
	if s.Held, s.Absent = input.Held, input.Absent; s.Absent {
		s.dropOrders()
	}
}

func (in *inputs) order(player uint32, order ticklite.Order) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	s := in.seat(player)
	switch {
	case s.Absent:
		return WrongState.Errorf("player %d is absent, and gives no orders: call st_world_hold without absent first", player)
	case len(s.Orders) == ticklite.MaxOrders || s.bytes+len(order.Data) > ticklite.MaxInputBytes:
		return WrongState.Errorf("player %d has the most that a step delivers, %d orders or %d bytes: step first", player, ticklite.MaxOrders, ticklite.MaxInputBytes)
	}
	s.Orders, s.bytes = append(s.Orders, order), s.bytes+len(order.Data)
	return nil
}

// playable returns a world that takes inputs from a player.
func playable(h World, player uint32) (*world, error) {
	w, err := worldOf(h)
	switch {
	case err != nil:
		return nil, err
	case w.playback != nil:
		return nil, WrongState.Errorf("a replay's world takes no inputs: to play on, save it and load that into another world")
	case w.inSession && player != 0:
		return nil, fmt.Errorf("a session's world takes no inputs for player %d: use 0, which stands for this peer", player)
	case player >= ticklite.MaxPlayers:
		return nil, fmt.Errorf("there is no player %d: use 0 to %d", player, ticklite.MaxPlayers-1)
	}
	return w, nil
}

// WorldHold is st_world_hold.
func WorldHold(h World, player uint32, held *Held) error {
	w, err := playable(h, player)
	if err != nil {
		return err
	}
	input := ticklite.Input{Held: ticklite.Held{Buttons: held.Buttons, Sticks: held.Sticks}, Absent: held.Absent == 1}
	switch {
	case held.Reserved != 0 || held.Absent > 1:
		return Invalid.Errorf("st_held has reserved %d and absent %d: leave the first 0, and use 0 or 1 for the second", held.Reserved, held.Absent)
	case input.Absent && w.inSession:
		return Invalid.Errorf("in a session the room says who is absent: to leave, use ST_LEAVE")
	case input.Absent && input.Held != ticklite.Held{}:
		return Invalid.Errorf("an absent player holds nothing: leave the buttons and sticks 0")
	}
	w.inputs.hold(player, input)
	return nil
}

// WorldOrder is st_world_order.
func WorldOrder(h World, player uint32, command string, value []byte) error {
	return giveOrder(h, player, func(parts *state.World) (ticklite.Order, error) { return hosted.Order(parts, command, value) })
}

// WorldOrderJSON is st_world_order_json.
func WorldOrderJSON(h World, player uint32, command, json string) error {
	return giveOrder(h, player, func(parts *state.World) (ticklite.Order, error) {
		return hosted.OrderJSON(parts, command, []byte(json))
	})
}

func giveOrder(h World, player uint32, encode func(*state.World) (ticklite.Order, error)) error {
	w, err := playable(h, player)
	if err != nil {
		return err
	}
	order, err := encode(w.parts)
	if err != nil {
		return err
	}
	return w.inputs.order(player, order)
}
