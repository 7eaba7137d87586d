package replay

import (
	"encoding/binary"
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	heldWords = 9 // the buttons, and two axes for each of four sticks
	maxExtras = 1 << 16
)

// entry is what is recorded of one tick. It is stored as its change from the
// entry before.
type entry struct {
	hash uint64
	// marks are the fragments' hashes, shortened. They only say where to look once
	// the whole hash differs, so 16 bits will do.
	marks  []uint16
	inputs []ticklite.Input
	extras []extra
}

// extra is anything but an input that a step needs in order to be taken again.
type extra struct {
	name string
	data []byte
}

// marksOf gives 0 only for a fragment that holds nothing.
func marksOf(fragments []shadow.Fragment) []uint16 {
	marks := make([]uint16, len(fragments))
	for i, f := range fragments {
		if f.Hash != 0 {
			marks[i] = max(uint16(f.Hash), 1)
		}
	}
	return marks
}

func namesOf(fragments []shadow.Fragment) (names []string) {
	for _, f := range fragments {
		names = append(names, f.Name)
	}
	return names
}

// reset makes e what the first entry of a record is a change from.
func (e *entry) reset(fragments int) { *e = entry{marks: make([]uint16, fragments)} }

func (e *entry) input(player int) ticklite.Input {
	if player < len(e.inputs) {
		return e.inputs[player]
	}
	return ticklite.Input{}
}

func wordsOf(held ticklite.Held) (words [heldWords]uint64) {
	words[0] = held.Buttons
	for i, stick := range held.Sticks {
		words[1+2*i], words[2+2*i] = uint64(stick.X), uint64(stick.Y)
	}
	return words
}

func heldOf(words [heldWords]uint64) ticklite.Held {
	held := ticklite.Held{Buttons: words[0]}
	for i := range held.Sticks {
		held.Sticks[i] = fixed.Vec{X: fixed.Q32(words[1+2*i]), Y: fixed.Q32(words[2+2*i])}
	}
	return held
}

var le = binary.LittleEndian

// appendChanges appends a bit for each value, and then the values that changed.
func appendChanges[T comparable](dst []byte, was, now []T, put func([]byte, T) []byte) []byte {
	bits := len(dst)
	dst = append(dst, make([]byte, (len(now)+7)/8)...)
	for i, value := range now {
		if value != was[i] {
			dst[bits+i/8] |= 1 << (i % 8)
			dst = put(dst, value)
		}
	}
	return dst
}

func readChanges[T uint16 | uint64](c *archive.Cursor, values []T, size int) {
	bits := c.Take((len(values) + 7) / 8)
	for i := range min(len(values), 8*len(bits)) {
		if bits[i/8]&(1<<(i%8)) != 0 {
			var raw [8]byte
			copy(raw[:], c.Take(size))
			values[i] = T(le.Uint64(raw[:]))
		}
	}
}

func (e *entry) appendAfter(dst []byte, before *entry) []byte {
	dst = appendChanges(le.AppendUint64(dst, e.hash), before.marks, e.marks, le.AppendUint16)
	dst = archive.AppendCount(dst, len(e.inputs))
	for player, input := range e.inputs {
		was, now := wordsOf(before.input(player).Held), wordsOf(input.Held)
		dst = archive.AppendCount(appendChanges(dst, was[:], now[:], le.AppendUint64), len(input.Orders))
		for _, order := range input.Orders {
			dst = archive.AppendBytes(archive.AppendBytes(dst, order.Command), order.Data)
		}
	}
	extras := e.extras
	if absent := absentOf(e.inputs); absent != nil {
		extras = append([]extra{{absentName, absent}}, extras...)
	}
	dst = archive.AppendCount(dst, len(extras))
	for _, x := range extras {
		dst = archive.AppendBytes(archive.AppendBytes(dst, x.name), x.data)
	}
	return dst
}

// read turns e into the entry after it. The data stays part of the record.
func (e *entry) read(c *archive.Cursor) {
	e.hash = c.Uint64()
	readChanges(c, e.marks, 2)
	players := c.Count(ticklite.MaxPlayers, 6)
	e.inputs = append(e.inputs, make([]ticklite.Input, max(players-len(e.inputs), 0))...)[:players]
	for player := range e.inputs {
		words := wordsOf(e.inputs[player].Held)
		readChanges(c, words[:], 8)
		orders := make([]ticklite.Order, c.Count(ticklite.MaxOrders, 8))
		for i := range orders {
			orders[i] = ticklite.Order{Command: string(c.Bytes()), Data: c.Bytes()}
		}
		e.inputs[player] = ticklite.Input{Held: heldOf(words), Orders: orders}
	}
	e.extras = make([]extra, c.Count(maxExtras, 8))
	for i := range e.extras {
		e.extras[i] = extra{string(c.Bytes()), c.Bytes()}
	}
	if len(e.extras) > 0 && e.extras[0].name == absentName {
		markAbsent(c, e.inputs, e.extras[0].data)
		e.extras = e.extras[1:]
	}
}

func cloneInputs(inputs []ticklite.Input) []ticklite.Input {
	inputs = slices.Clone(inputs)
	for player := range inputs {
		orders := slices.Clone(inputs[player].Orders)
		for i := range orders {
			orders[i].Data = slices.Clone(orders[i].Data)
		}
		inputs[player].Orders = orders
	}
	return inputs
}
