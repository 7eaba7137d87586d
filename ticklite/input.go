package ticklite

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Limits on the inputs of one step.
const (
	MaxPlayers    = 256
	MaxOrders     = 1 << 16  // for one player
	MaxInputBytes = 16 << 20 // of all one player's orders together
)

// Input is what one player does in one step.
type Input struct {
	Held   Held
	Orders []Order
	// Absent says that nobody is in this seat: see Present. The rest must be empty.
	Absent bool
}

// Held is the part of an input that lasts from tick to tick, and that a
// prediction may repeat. What each button and stick means is up to the game.
type Held struct {
	Buttons uint64
	Sticks  [4]fixed.Vec
}

// HeldAt returns what a player held in the step that made a tick. It reaches
// back as far as Config.InputLookback, or over the whole of a system's window.
func HeldAt(r access.Reader, player int, tick cadence.Tick) Held {
	a := state.Reading(r)
	in := &a.World.Ticklites.(*scheduler).inputs
	return in.heldIn(in.past(a, tick), player)
}

// inputs keeps a step's inputs in the state that the step makes.
type inputs struct {
	lookback int
	held     *store.Table[Held] // by player
	players  *store.Cell[int]   // a bound on the rows of held that are not zero; derived
	absent   *store.Cell[absences]
	commands []*deliveries
	byName   map[string]*deliveries
}

func (in *inputs) install(w *state.World, lookback int) error {
	in.lookback, in.byName = lookback, map[string]*deliveries{}
	if err := w.DeclareLookback(lookback); err != nil {
		return fmt.Errorf("Config.InputLookback: %w", err)
	}
	w.Declare("input lookback", "%d", lookback)
	var problems [3]error
	in.held, problems[0] = store.NewTable[Held](w.Store, store.Spec{Name: "held"})
	in.players, problems[1] = store.NewCell[int](w.Store, store.Spec{Name: "players", Derived: true})
	in.absent, problems[2] = store.NewCell[absences](w.Store, store.Spec{Name: "vacant seats"})
	return errors.Join(problems[:]...)
}

func (in *inputs) past(a *state.Access, tick cadence.Tick) *store.Snapshot {
	return a.Past(tick, max(in.lookback, a.Recent), "Config.InputLookback")
}

func (in *inputs) heldIn(at *store.Snapshot, player int) Held {
	if player < 0 || player >= MaxPlayers {
		return Held{}
	}
	return *in.held.In(at).At(player)
}

func (in *inputs) receive(inputs []Input) error {
	if len(inputs) > MaxPlayers {
		return fmt.Errorf("there are inputs for %d players: the limit is %d", len(inputs), MaxPlayers)
	}
	for _, m := range in.commands {
		m.empty()
	}
	for player := range max(len(inputs), *in.players.In(nil)) {
		var input Input
		if player < len(inputs) {
			input = inputs[player]
		}
		if *in.held.At(player) != input.Held {
			*in.held.Edit(player) = input.Held
		}
		if err := in.deliver(player, &input, (*deliveries).deliver); err != nil {
			return fmt.Errorf("input of player %d: %w", player, err)
		}
	}
	if *in.players.In(nil) != len(inputs) {
		*in.players.Edit() = len(inputs)
	}
	in.noteAbsences(inputs)
	return nil
}

// CheckInput returns the error that a step would give for an input. Any goroutine
// may call it.
func (s *scheduler) CheckInput(input Input) error {
	return s.inputs.deliver(0, &input, func(m *deliveries, _ Sender, data []byte) error { return m.check(data) })
}

func (in *inputs) deliver(player int, input *Input, put func(*deliveries, Sender, []byte) error) error {
	orders := input.Orders
	if input.Absent && (input.Held != Held{} || len(orders) > 0) {
		return errors.New("it is Absent, and yet has Held or Orders: leave those empty")
	}
	if len(orders) > MaxOrders {
		return fmt.Errorf("it has %d orders: the limit is %d a step; spread them over several", len(orders), MaxOrders)
	}
	size := 0
	for i, order := range orders {
		if size += len(order.Data); size > MaxInputBytes {
			return fmt.Errorf("its orders are over the limit of %d bytes a step: spread them over several", MaxInputBytes)
		}
		m, ok := in.byName[order.Command]
		if !ok {
			return fmt.Errorf("command %.128q is not part of this simulation: add it to Config.Definitions", order.Command)
		}
		if err := put(m, Sender{Player: player, Index: i}, order.Data); err != nil {
			return fmt.Errorf("order %d is not a valid %q: %w", i, order.Command, err)
		}
	}
	return nil
}
