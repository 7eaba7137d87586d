package abi

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestADescriptionHasEachDefinitionWithItsType(t *testing.T) {
	h := newTrial(t)
	const record = "number damage, id target, vec path[4], id units[]"
	h.tally()
	h.ok(DefineCommand(h.game, "strike", record))
	h.ok(DefineCue(h.game, "bang", "vec"))
	h.ok(DefineAttribute(h.game, "alert", "bool", 0))
	h.ok(DefineSystem(h.game, "ai", nil))
	w := h.world(nil)
	text := h.fetch(func(out Out[byte]) error { return WorldDescribe(w, out) })
	type entry struct {
		Name, Type string
		Width      int
	}
	var got map[string][]entry
	h.ok(json.Unmarshal(text[:len(text)-1], &got))
	for key, want := range map[string]entry{
		"attributes": {"alert", "bool", 0}, "globals": {"score", "integer", 0}, "tags": {"stock/dead", "bool", 0},
		"ticklites": {"every", "", 0}, "commands": {"strike", record, 0}, "cues": {"bang", "vec", 0}, "systems": {"ai", "", 8},
	} {
		if !slices.Contains(got[key], want) {
			t.Errorf("%s lacks %v: %v", key, want, got[key])
		}
	}
}
