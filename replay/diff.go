package replay

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/ticklite"
)

// maxInputLines bounds Mismatch.Inputs.
const maxInputLines = 5

// Diff returns where two replays first differ, or nil if they have the same rules,
// ticks and hashes. It simulates nothing, so Fields come from the next keyframe
// that both have. With the game's code at hand, call [Mismatch.Refine].
func Diff(a, b *Replay) (*Mismatch, error) {
	first, last := max(a.Start.Tick, b.Start.Tick), min(a.Last, b.Last)
	m := &Mismatch{Tick: first, Rules: a.Start.Rules.Changes(b.Start.Rules)}
	spans := fmt.Sprintf("one holds ticks %d to %d, and the other %d to %d", a.Start.Tick, a.Last, b.Start.Tick, b.Last)
	if first > last {
		m.Note = spans + ", so there is nothing to compare"
		return m, nil
	}
	x, y, err := part(a, b, first, last)
	switch {
	case err != nil:
		return nil, err
	case x.hash != y.hash:
		m.Tick, m.Earliest = x.tick, x.tick > first || x.tick == 0
		return m, m.describe(x, y)
	case a.Start.Tick != b.Start.Tick:
		m.Tick, m.Note = min(a.Start.Tick, b.Start.Tick), spans+", and they agree on those they share"
	case a.Last != b.Last:
		m.Tick, m.Note = last+1, spans+", and they agree on those they share"
	case len(m.Rules) > 0:
		m.Note = "every hash agrees"
	default:
		return nil, nil
	}
	m.Earliest = true
	return m, nil
}

// part returns tracks at the first tick whose hashes differ, or else at the last.
func part(a, b *Replay, first, last cadence.Tick) (x, y *track, err error) {
	if x, err = a.trackAt(first); err == nil {
		y, err = b.trackAt(first)
	}
	for err == nil && x.hash == y.hash && x.tick < last {
		if err = x.next(); err == nil {
			err = y.next()
		}
	}
	return x, y, err
}

func (m *Mismatch) describe(x, y *track) error {
	a, b := x.replay, y.replay
	m.A, m.B, m.Fragments = hex(x.hash), hex(y.hash), differing(a.fragments, x.marks, b.fragments, y.marks)
	if m.Earliest {
		m.Inputs = differingInputs(&x.entry, &y.entry)
	}
	for _, tick := range a.keyframesFrom(m.Tick) {
		if _, shared := slices.BinarySearch(b.Keyframes, tick); !shared {
			continue
		}
		stateA, err := a.Keyframe(tick)
		if err != nil {
			return err
		}
		stateB, err := b.Keyframe(tick)
		if err == nil {
			m.compare(stateA, stateB)
		}
		return err
	}
	m.Note = "they share no keyframe from there on, so the fields are not known"
	return nil
}

func differingInputs(a, b *entry) (lines []string) {
	for player := range max(len(a.inputs), len(b.inputs)) {
		x, y := a.input(player), b.input(player)
		if x.Absent != y.Absent {
			lines = append(lines, fmt.Sprintf("player %d, absent: %t | %t", player, x.Absent, y.Absent))
		}
		if x.Held.Buttons != y.Held.Buttons {
			lines = append(lines, fmt.Sprintf("player %d, buttons: %#x | %#x", player, x.Held.Buttons, y.Held.Buttons))
		}
		for i, stick := range x.Held.Sticks {
			if other := y.Held.Sticks[i]; stick != other {
				lines = append(lines, fmt.Sprintf("player %d, stick %d: [%v, %v] | [%v, %v]", player, i, stick.X, stick.Y, other.X, other.Y))
			}
		}
		for i := range max(len(x.Orders), len(y.Orders)) {
			if one, other := orderAt(x, i), orderAt(y, i); one.Command != other.Command || !bytes.Equal(one.Data, other.Data) {
				lines = append(lines, fmt.Sprintf("player %d, order %d: %s | %s", player, i, showOrder(one), showOrder(other)))
				break // one more or fewer shifts all the rest
			}
		}
	}
	return lines[:min(len(lines), maxInputLines)]
}

func orderAt(input ticklite.Input, i int) ticklite.Order {
	if i < len(input.Orders) {
		return input.Orders[i]
	}
	return ticklite.Order{}
}

func showOrder(order ticklite.Order) string {
	if order.Command == "" {
		return "none"
	}
	return fmt.Sprintf("%.128q (%d bytes: %.32x)", order.Command, len(order.Data), order.Data)
}

// Refine gives a result of Diff the Fields of its very tick, by seeking a player
// of each replay there. It fails, and changes nothing, if either does not play as
// it was recorded: then that recording holds a state that its inputs do not make.
func (m *Mismatch) Refine(ctx context.Context, a, b *Player) error {
	if m.A == m.B {
		return nil // they differ only in their length or their rules
	}
	var states [2]*save.File
	for i, p := range []*Player{a, b} {
		err := p.Seek(ctx, m.Tick, nil)
		if err == nil {
			states[i], err = p.sim.Save()
		}
		if err != nil {
			return fmt.Errorf("the %s replay: %w", []string{"first", "second"}[i], err)
		}
	}
	m.compare(states[0], states[1])
	m.Note = ""
	return nil
}
