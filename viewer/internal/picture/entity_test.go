package picture

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func ask(v *shadow.View, body string) (Details, error) {
	var q EntityQuery
	if err := json.Unmarshal([]byte(body), &q); err != nil {
		return Details{}, err
	}
	return Entity(v, q)
}

type burn struct{ Heat int32 }

func (*burn) Apply(*ticklite.Writer) {}

func TestDetailsOfAGameKnownOnlyByName(t *testing.T) {
	name, diary := attributes.Define[int64]("name"), attributes.Define[string]("diary")
	score, burning := attributes.DefineGlobal[int32]("score"), ticklite.Define[burn]("burn")
	v, _ := views(t, sim.Config{Definitions: []sim.Definition{name, diary, score, burning}, Setup: func(w *ticklite.Writer) {
		orc, crowd := w.Spawn(), w.Spawn()
		name.Set(w, orc, 1<<53+1)
		diary.Set(w, orc, strings.Repeat("a", MaxValue))
		score.Set(w, 7)
		burning.Add(w, burn{3}, ticklite.Owner(orc), ticklite.Every(2), ticklite.For(9))
		burning.Add(w, burn{4})
		for range MaxTicklites + 2 {
			burning.Add(w, burn{}, ticklite.Owner(crowd))
		}
	}}, 2)
	orc := must(ask(v, `{"id": "0v1"}`))
	if diff := cmp.Diff(Details{
		ID: 1, Alive: true, Tick: 2, Trees: []Tree{}, Ticklites: []Ticklite{{"burn", 1, 2, 9, `{"Heat":3}`}},
		Attributes: []Field{{"diary", `"(16388 bytes: too large to show)"`}, {"name", "9007199254740993"}},
	}, orc); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(Details{
		Alive: true, Tick: 2, Trees: []Tree{}, Ticklites: []Ticklite{{"burn", 2, 1, 0, `{"Heat":4}`}}, Attributes: []Field{{"score", "7"}},
	}, must(ask(v, `{"id": "none"}`))); diff != "" {
		t.Errorf("the globals: %s", diff)
	}
	if d := must(ask(v, `{"id": "1v1"}`)); len(d.Ticklites) != MaxTicklites || d.MoreTicklites != 2 {
		t.Errorf("%d ticklites and %d more", len(d.Ticklites), d.MoreTicklites)
	}
}

func TestAClickPrefersASolidBodyToTheSensorRoundIt(t *testing.T) {
	v, _ := door(t)
	for body, want := range map[string]string{
		`{"at": [10.2, 0], "within": 0.5}`: "target",
		`{"at": [11.5, 0], "within": 0.5}`: "zone",
		`{"at": [5, -9], "within": 1e300}`: "<door>",
		`{"at": [15, 0], "within": 0.5}`:   "",
		`{"id": "1v2"}`:                    "",
		`{"id": "2000000v1"}`:              "",
	} {
		if d := must(ask(v, body)); d.Name != want || d.Alive != (want != "") {
			t.Errorf("%s: got %+v", body, d)
		}
	}
	if d := must(ask(v, `{"id": "0v1"}`)); !slices.Contains(d.Body, Field{"position", "[5,-4]"}) {
		t.Errorf("the door's body is %v", d.Body)
	}
	for _, body := range []string{`{}`, `{"id": "0v1", "at": [0, 0]}`, `{"at": [0]}`, `{"at": [0, 1e9]}`, `{"at": [0, 0], "within": -1}`} {
		if _, err := ask(v, body); err == nil {
			t.Errorf("%s was answered", body)
		}
	}
}

func TestAnAgentShowsItsActiveStates(t *testing.T) {
	v, _ := views(t, must(arena.Config(arena.Options{Agents: 4})), 30)
	agents := 0
	for id := range v.Entities() {
		for _, tree := range must(Entity(v, EntityQuery{ID: &id})).Trees {
			if agents++; tree.Name != "tactics" || len(tree.Path) < 2 {
				t.Errorf("%v has %+v", id, tree)
			}
		}
	}
	if agents != 4 {
		t.Errorf("%d agents have a tree", agents)
	}
}
