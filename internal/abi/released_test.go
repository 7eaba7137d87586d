package abi

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestReleasedJSONKeepsItsKeysAndValues(t *testing.T) {
	h := newTrial(t)
	h.ok(DefineCommand(h.game, "strike", "number damage, id target, vec path[4], id units[], string word, bool sure"))
	h.ok(DefineCue(h.game, "bang", "vec"))
	h.ok(DefineSystem(h.game, "ai", &SystemDef{Width: 6}))
	h.ok(GameScene(h.game, "world.scene.json", frozen.Read(t, "v1/world.scene.json")))
	w := h.world(nil)
	check := func(name string, call func(Out[byte]) error) {
		t.Helper()
		frozen.JSON(t, "v1/made/abi."+name+".json", bytes.TrimSuffix(h.fetch(call), []byte{0}))
	}
	check("describe", func(out Out[byte]) error { return WorldDescribe(w, out) })

	const barrel entity.ID = 13<<32 | 1
	var win Window
	var b Writer
	h.ok(WindowPoll(w, "ai", 10_000, &win, nil))
	check("export", func(out Out[byte]) error { return ExportJSON(View(win), barrel, out) })
	check("get", func(out Out[byte]) error { return GetJSON(View(win), "stock.weapon", barrel, 0, out) })
	h.ok(BatchOpen(win, barrel, &b))
	h.ok(Spawn(b, new(entity.ID)))
	h.ok(Despawn(b, barrel))
	h.ok(Despawn(b, barrel))
	h.ok(WindowSubmit(win, nil))
	h.ok(WorldStepTo(w, 6))
	h.ok(WindowPoll(w, "ai", 10_000, &win, nil))
	check("report", func(out Out[byte]) error { return WindowReport(win, out) })
	h.ok(WindowSubmit(win, nil))
}

func TestReleasedNewsKeepsItsKindsAndKeys(t *testing.T) {
	var all []string
	for _, kind := range []lockstep.EventKind{
		lockstep.Welcomed, lockstep.Refused, lockstep.Started, lockstep.Joined, lockstep.Left, lockstep.Paused, lockstep.Resumed, lockstep.DelayChanged,
		lockstep.HandedOver, lockstep.Desynced, lockstep.Diagnosed, lockstep.Resynced, lockstep.Rejected, lockstep.Warning, lockstep.Unsure,
	} {
		news, err := newsOf(lockstep.Event{
			Kind: kind, Tick: 9, Seat: 1, Delay: 2, Seats: []int{0, 3}, Tie: true, System: "ai", Orders: []ticklite.Order{{Command: "build"}}, Err: errors.New("why"),
			Report: &save.Desync{Tick: 9, Earliest: true, Later: 12, Rules: []string{"r"}, Differences: []save.Difference{
				{Fragment: "f", Entity: 1, Ticklite: "k", ID: 4, System: "s", Field: "n", A: "1", B: "2"},
			}},
		})
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, news+"\n")
	}
	frozen.JSON(t, "v1/made/abi.news.jsonl", []byte(strings.Join(all, "")), "text")
}
