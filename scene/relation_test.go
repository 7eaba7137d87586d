package scene_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/ticklite"
)

func called(r access.Reader, name string) entity.ID {
	for id, own := range scene.Name.All(r) {
		if own == name {
			return id
		}
	}
	return 0
}

func TestASceneSetsTagsLinksAndParents(t *testing.T) {
	status, guards, family := attributes.DefineTags("status", "hot", "wet"), attributes.DefineLink("guards"), attributes.DefineParent("family")
	fears, count := attributes.Define[attributes.Tag]("fears"), attributes.Define[int8]("count")
	level, err := scene.Parse("s", []byte(`{"entities": [
		{"name": "torch", "parent": "orc", "links": {"guards": "self"}},
		{"name": "orc", "tags": ["status/wet"], "links": {"guards": ["gate", "torch"]}, "attributes": {"fears": "status/hot", "count": -3.0}},
		{"name": "gate", "parent": "none"}
	]}`), scene.Registry{scene.Tags(status), scene.Link(guards), scene.Parent(family), scene.Attribute(fears), scene.Attribute(count)})
	if err != nil {
		t.Fatal(err)
	}
	v := rig.Pin(t, rig.New(t, level.Config()))
	torch, orc, gate := called(v, "torch"), called(v, "orc"), called(v, "gate")
	if got := slices.Collect(status.Of(v, orc)); len(got) != 1 || got[0] != status.Tag("wet") || fears.Get(v, orc) != status.Tag("hot") || count.Get(v, orc) != -3 {
		t.Errorf("the orc has %v, fears %v and counts %d", got, fears.Get(v, orc), count.Get(v, orc))
	}
	if got := slices.Collect(guards.Targets(v, orc)); !slices.Equal(got, []entity.ID{torch, gate}) || !guards.Has(v, torch, torch) {
		t.Errorf("the orc guards %v", got)
	}
	if family.Get(v, torch) != orc || family.Get(v, gate) != 0 {
		t.Error("the parents are wrong")
	}
}

func TestASceneDefinesItsOwnRelations(t *testing.T) {
	level, err := scene.Parse("s", []byte(`{"define": {"tags": {"status": ["hot"]}, "links": ["sees"]},
		"entities": [{"name": "orc", "tags": ["status/hot"]}, {"name": "torch", "parent": "orc"}, {"name": "elf", "links": {"sees": "orc"}}]}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) { w.Despawn(called(w, "orc")) }}.With(level.Config()))
	rig.Steps(t, s, 1)
	if v := rig.Pin(t, s); called(v, "torch") != 0 || called(v, "elf") == 0 {
		t.Error("only the child should go with its parent")
	}
}

func TestMistakesInRelations(t *testing.T) {
	_, err := scene.Parse("s", []byte(`{"define": {"tags": {"status": ["hot", "hot", "a/b"], "empty": []}, "links": ["sees", "status"]}, "entities": [
		{"name": "a", "parent": "b", "tags": ["hot", "status/hat"]},
		{"name": "b", "parent": "a", "links": {"see": "a", "sees": ["c"]}},
		{"parent": "self"}
	]}`), nil)
	rig.Mentions(t, err, "status[1]: the tag is listed twice", `"a/b" cannot name a tag`, "the set has no tags", "links[1]: there is already",
		`tags[0]: the tag lacks its set: write "status/hot"`, `did you mean "status/hot"?`, `did you mean "sees"?`, `unknown entity name "c"`,
		"entities[0].parent: the entity would be its own ancestor", "entities[2].parent: the entity would")
}
