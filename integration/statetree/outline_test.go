package statetree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestTheFingerprintFollowsWhatAFileMeans(t *testing.T) {
	const file = `{"root": {"name": "r", "select": "utility", "children": [
		{"name": "a", "utility": 2, "tasks": [{"pay": 5}], "if": [{"any": ["up", {"not": "down"}]}]},
		{"name": "b", "transitions": [{"on": "delay", "ticks": 4, "to": "a", "priority": 1}]}]}}`
	yes := func(*agent) bool { return true }
	parts := Registry{Named("up", yes), Named("down", yes), WithParameters("pay", func(int32) task { return task{} })}
	fingerprint := func(old, now string) uint64 {
		tree, err := Parse[facts](brain, parts, "f.json", []byte(strings.ReplaceAll(file, old, now)))
		if err != nil {
			t.Fatal(err)
		}
		return rig.New(t, sim.Config{Definitions: []sim.Definition{tree}}).Rules().Fingerprint()
	}
	want := fingerprint("", "")
	for old, now := range map[string]string{"\n": " // note\r\n", `: 2`: `: 2.0`, `: 5`: `: 5.0`, `"ticks": 4, "to": "a"`: `"to": "a", "ticks": 4`} {
		if fingerprint(old, now) != want {
			t.Errorf("%q for %q changed it", now, old)
		}
	}
	for old, now := range map[string]string{
		`"b"`: `"c"`, `: 2`: `: 3`, `: 5`: `: 6`, `: 4`: `: 5`, `: 1`: `: 0`, `"up"`: `"down"`, `{"not": "down"}`: `"down"`,
		`"to": "a"`: `"to": "b"`, `"select": "utility"`: `"select": "random"`, `"name": "r"`: `"name": "r", "reactive": true`,
	} {
		if fingerprint(old, now) == want {
			t.Errorf("%q for %q did not change it", now, old)
		}
	}
}

func TestATreeMustBeListedAndAloneOnItsMemory(t *testing.T) {
	tree := mustBuild(t, st{Name: "r"})
	_, err := sim.New(sim.Config{Definitions: []sim.Definition{brain}, Setup: func(w *ticklite.Writer) {
		id := w.Spawn()
		brain.Start(w, id)
		tree.Think(w, w, id)
	}})
	if got := fmt.Sprint(err); !strings.Contains(got, "statetree.Tree") || !strings.Contains(got, "add it to Config.Definitions") {
		t.Errorf("unlisted: got %v", err)
	}
	_, err = sim.New(sim.Config{Definitions: []sim.Definition{tree, mustBuild(t, st{Name: "s"})}})
	if !strings.Contains(fmt.Sprint(err), "two trees") {
		t.Errorf("two: got %v", err)
	}
}
