// Package entity names the things in a simulation.
//
// An [ID] comes from Spawn on a ticklite's writer or on a request batch. It is
// plain data, so attributes and ticklites can store it. Once its entity is
// despawned an ID stays dead, even after another entity takes the same slot.
package entity

import (
	"fmt"
	"strconv"
	"strings"
)

// ID is a slot in the high 32 bits and that slot's generation in the low 32.
// Comparing IDs with < therefore gives slot order, which is the "id order" of
// every iteration and tie-break. The zero ID is no entity.
type ID uint64

// Max is the most entities that can be alive at once. It keeps every ID below
// 2^53, where a JavaScript or Lua number still holds it exactly.
const Max = 1 << 21

// Slot returns the entity's index, from 0 to Max-1. Slots are reused.
func (id ID) Slot() int { return int(id >> 32 & (Max - 1)) }

// Generation counts the entities that have held the slot, this one included.
func (id ID) Generation() uint32 { return uint32(id) }

// String returns "12v1" for slot 12 in its first generation, and "none" for
// the zero ID.
func (id ID) String() string {
	if id == 0 {
		return "none"
	}
	return strconv.FormatUint(uint64(id>>32), 10) + "v" + strconv.FormatUint(uint64(id.Generation()), 10)
}

// MarshalText writes the form that String returns.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the form that String returns.
func (id *ID) UnmarshalText(text []byte) error {
	if string(text) == "none" {
		*id = 0
		return nil
	}
	slotText, generationText, _ := strings.Cut(string(text), "v")
	slot, slotErr := strconv.ParseUint(slotText, 10, 32)
	generation, generationErr := strconv.ParseUint(generationText, 10, 32)
	if slotErr != nil || generationErr != nil || slot >= Max || generation == 0 {
		return fmt.Errorf(`%.40q is not an entity id: write a slot below %d and a generation from 1, as in "12v1", or "none"`, text, Max)
	}
	*id = ID(slot<<32 | generation)
	return nil
}
