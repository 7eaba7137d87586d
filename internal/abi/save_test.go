package abi

import (
	"slices"
	"strings"
	"testing"
)

func TestALoadWarnsOfWhatItMigratedAndRefusesDamage(t *testing.T) {
	h := newTrial(t)
	h.ok(DefineAttribute(h.game, "mana", "number", 0))
	old := h.world(nil)
	h.play(old, 5)
	data := h.save(old, 4)
	h.gives(WorldSave(old, 6, Out[byte]{}), Invalid, "history")
	h.ok(DefineAttribute(h.game, "rage", "number", 0))
	w := h.world(nil)
	h.gives(WorldLoad(w, data[:len(data)/2]), Invalid, "")
	h.gives(WorldLoad(w, nil), Invalid, "")
	h.at(w, 0)
	h.ok(WorldLoad(w, data))
	h.at(w, 4)
	h.gives(WorldRollback(w, 3), Invalid, "history")
	if !slices.ContainsFunc(h.warnings(), func(s string) bool { return strings.Contains(s, "rage") }) {
		t.Error("no warning names the new attribute")
	}
}
