package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestExportLoadExportGivesTheSameDocument(t *testing.T) {
	s := rig.New(t, game(populate))
	for range 12 {
		view := rig.Pin(t, s)
		want := export(t, view, document.Options{})
		for _, source := range []string{want, export(t, view, document.Options{LiveIDs: true})} {
			var ids map[string]entity.ID
			loaded := rig.Pin(t, rig.New(t, game(func(w *ticklite.Writer) {
				for _, id := range []entity.ID{w.Spawn(), w.Spawn(), w.Spawn()} {
					w.Despawn(id) // vacant slots come back in reverse
				}
				var err error
				if ids, err = document.Load(w, "world", []byte(source)); err != nil {
					t.Fatal(err)
				}
			})))
			if diff := cmp.Diff(want, export(t, loaded, document.Options{})); diff != "" {
				t.Fatalf("tick %d:\n%s", s.Tick(), diff)
			}
			was, _ := view.Physics().Joint(hitch)
			if now, _ := loaded.Physics().Joint(ids["#2"] + ids["3v1"]); now.Angle != was.Angle || now.ID == 0 {
				t.Fatalf("tick %d: the joint has turned %v, and not %v", s.Tick(), now.Angle, was.Angle)
			}
		}
		rig.Steps(t, s, 5)
	}
}

func TestALoadedTickliteKeepsItsBeat(t *testing.T) {
	s := rig.New(t, game(populate))
	rig.Steps(t, s, 9)
	data := export(t, rig.Pin(t, s), document.Options{})
	twin := rig.New(t, game(func(w *ticklite.Writer) { _, _ = document.Load(w, "", []byte(data)) }))
	for range 10 {
		rig.Steps(t, s, 1)
		rig.Steps(t, twin, 1)
		if want, got := health.Get(rig.Pin(t, s), hero), health.Get(rig.Pin(t, twin), 1); got != want {
			t.Fatalf("tick %d: health is %v, want %v", s.Tick(), got, want)
		}
	}
}

func TestACopyKeepsItsLinksToTheOutside(t *testing.T) {
	rig.New(t, game(func(w *ticklite.Writer) {
		populate(w)
		only := export(t, w, document.Options{Only: []entity.ID{hitch, hero}})
		ids, err := document.Load(w, "prefab", []byte(only))
		if err != nil || strings.Contains(only, "claims") {
			t.Fatal(err, only)
		}
		twin, part := ids["#0"], ids["#1"]
		if got := slices.Collect(targets.Targets(w, twin)); !slices.Equal(got, []entity.ID{cart, part}) {
			t.Errorf("the copy targets %v", got)
		}
		dead := sheet.Get(w, twin).Friends.At(1)
		if dead == 0 || w.Alive(dead) {
			t.Errorf("the dead friend became %v", dead)
		}
		if got := slices.Collect(sheet.Get(w, twin).Friends.Values()); !slices.Equal(got, []entity.ID{cart, dead, twin}) {
			t.Errorf("the copy's friends are %v", got)
		}
		if again := export(t, w, document.Options{Only: []entity.ID{twin, part}}); again != only {
			t.Error(cmp.Diff(only, again))
		}
		_, err = document.Export(w, document.Options{Only: []entity.ID{1}})
		rig.Mentions(t, err, "0v1", "not alive")
	}))
}

func TestHashReturnsWhenAnEditIsUndone(t *testing.T) {
	s := rig.New(t, game(still))
	hash := func() uint64 { return document.Hash(rig.Pin(t, s), cart) }
	give(t, s, `{"entities":{"2v1":{"ticklites":{"burn":{"#0":{"every":900,"offset":800,"for":850}}}}}}`)
	before, seen := hash(), map[uint64]bool{0: true}
	for _, edit := range [][2]string{
		{`"attributes":{"health":0}`, `"attributes":{"health":null}`},
		{`"attributes":{"sheet":{"Level":1}}`, `"attributes":{"sheet":{"Level":0}}`},
		{`"tags":{"status/wet":true}`, `"tags":{"status/wet":false}`},
		{`"links":{"targets":["1v1"]}`, `"links":{"targets":[]}`},
		{`"links":{"parent":"1v1"}`, `"links":{"parent":null}`},
		{`"body":{"position":[1,1]}`, `"body":{"position":[0,0]}`},
		{`"body":{"type":"kinematic"}`, `"body":{"type":"static"}`},
		{`"body":{"shapes":{"0":null}}`, `"body":{"shapes":{"0":{"kind":"circle","radius":1}}}`},
		{`"ticklites":{"burn":{"4":null}}`, `"ticklites":{"burn":{"#0":{"every":900,"offset":800,"for":850}}}`},
	} {
		give(t, s, `{"entities":{"2v1":{`+edit[0]+`}}}`)
		if hash() == before || seen[hash()] {
			t.Errorf("%s gave no new hash", edit[0])
		}
		seen[hash()] = true
		if give(t, s, `{"entities":{"2v1":{`+edit[1]+`}}}`); hash() != before {
			t.Fatalf("%s did not bring the hash back", edit[1])
		}
	}
	if view := rig.Pin(t, s); document.Hash(view, 1) != 0 || health.Get(view, hero) != fixed.Ratio(1000, 3) {
		t.Error("a dead entity has a hash, or another entity changed")
	}
}

func TestTheOrderOfKeysInTheFileDoesNotMatter(t *testing.T) {
	rig.New(t, game(func(w *ticklite.Writer) {
		ids, err := document.Load(w, "", []byte(`{"entities":{"#10":{},"#b":{},"#2":{},"#a":{}}}`))
		if err != nil || !slices.IsSorted([]entity.ID{0, ids["#a"], ids["#b"], ids["#2"], ids["#10"]}) {
			t.Error(ids, err)
		}
	}))
}

func TestReversedKeysGiveTheSameState(t *testing.T) {
	stateOf := func(arrange func([]string)) string {
		object := func(members ...string) string {
			arrange(members)
			return "{" + strings.Join(members, ",") + "}"
		}
		shapes := object(`"2": {"kind": "circle", "radius": 1, "points": [[1, 0]]}`, `"10": {"kind": "box", "size": [1, 2]}`)
		kinds := object(`"burn": {"#0": {}}`, `"script": {"#0": {"offset": 9}}`)
		config := game(func(w *ticklite.Writer) {
			if _, err := document.Load(w, "cart", []byte(`{"entities": {"#0": {"body": {"shapes": `+shapes+`}, "ticklites": `+kinds+`}}}`)); err != nil {
				t.Error(err)
			}
		})
		config.Definitions = append(config.Definitions, rig.Scripts)
		s := rig.New(t, config)
		loaded := s.Hash() // the next holds the patch's text
		give(t, s, `{"entities": {"0v1": {"body": `+object(`"position": [1, 2]`, `"angle": 1`, `"velocity": [3, 0]`, `"spin": 2`)+`}}}`)
		return fmt.Sprintf("%016x %s", loaded, export(t, rig.Pin(t, s), document.Options{}))
	}
	if straight, reversed := stateOf(func([]string) {}), stateOf(slices.Reverse); straight != reversed {
		t.Errorf("got %s and %s", straight, reversed)
	}
}
