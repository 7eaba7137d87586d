package hosted

import (
	"fmt"
	"math"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// CommandType returns the type of a command's orders. Any goroutine may call it.
func CommandType(w *state.World, command string) (*codec.Type, error) {
	if t := schedulerOf(w).CommandType(command); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("there is no command %.128q: define it before the world is made", command)
}

// Order returns an order that a step will accept, with a copy of value. Any goroutine
// may call it.
func Order(w *state.World, command string, value []byte) (ticklite.Order, error) {
	t, err := CommandType(w, command)
	if err != nil {
		return ticklite.Order{}, err
	}
	if err := checkValue(t, value); err != nil {
		return ticklite.Order{}, fmt.Errorf("command %q: %w", command, err)
	}
	orders := []ticklite.Order{{Command: command, Data: slices.Clone(value)}}
	if err := schedulerOf(w).CheckInput(ticklite.Input{Orders: orders}); err != nil {
		return ticklite.Order{}, err
	}
	return orders[0], nil
}

// OrderJSON is Order for a value in JSON. Fields that it leaves out are zero.
func OrderJSON(w *state.World, command string, json []byte) (ticklite.Order, error) {
	t, err := CommandType(w, command)
	if err != nil {
		return ticklite.Order{}, err
	}
	value, err := codec.FromJSON(t, json)
	if err != nil {
		return ticklite.Order{}, fmt.Errorf("command %q: %w", command, err)
	}
	return Order(w, command, value)
}

// AppendOrder appends the value of a command's nth order, counting from 0, and reports
// whether there are that many. With a ticksAgo of 0 they are those of Command.All, and
// otherwise those of so many steps before. It panics beyond the lookback.
func AppendOrder(dst []byte, a *state.Access, command string, ticksAgo, n uint32) (_ []byte, player int, ok bool, err error) {
	if _, err := CommandType(a.World, command); err != nil {
		return dst, 0, false, err
	}
	dst, player, ok = schedulerOf(a.World).AppendOrder(dst, a, command, cadence.Tick(ticksAgo), int(min(n, math.MaxInt32)))
	return dst, player, ok, nil
}

// Emit emits a cue, or records that in a batch. After an error nothing has changed.
// Like Cue.Emit, it panics if the step has too many.
func Emit(a *state.Access, cue string, subject entity.ID, value []byte) error {
	verb := "emit " + cue
	err := a.Perform(state.Request{Verb: []byte(verb), Target: subject, Arg: value})
	if err == nil {
		return nil
	}
	t := a.World.Argument(verb)
	if t == nil {
		return fmt.Errorf("there is no cue %.128q: define it before the world is made", cue)
	}
	if bad := checkValue(t, value); bad != nil {
		err = bad
	}
	return fmt.Errorf("cue %q: %w", cue, err)
}

func checkValue(t *codec.Type, value []byte) error {
	rest, err := t.Skip(value)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("%d are left over", len(rest))
	}
	if err != nil {
		return fmt.Errorf("the %d bytes are not a value of %.400v: %w", len(value), t, err)
	}
	return nil
}
