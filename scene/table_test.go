package scene_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/tables"
)

type tool struct {
	Name  tables.Key[tool]
	Grip  fixed.Vec
	Wear  fixed.Q16
	Needs plain.List[tables.Key[tool]]
}

var (
	tools   = tables.Define[tool]("tools")
	holding = attributes.Define[tables.Key[tool]]("holding")
	toolkit = scene.Registry{scene.Table(tools), scene.Attribute(holding)}
)

const toolFile = "name;grip x;grip y;wear;needs\r\nbow;0,1;-2;0,3;arrow\r\narrow;0;0;1;\r\n"

func loadWithTools(t *testing.T, level, table string) (*scene.Scene, error) {
	folder := t.TempDir()
	for name, text := range map[string]string{"level.json": level, "tools.csv": table} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return scene.Load(filepath.Join(folder, "level.json"), toolkit)
}

func TestTheSourceOfASceneHoldsItsTables(t *testing.T) {
	level, err := loadWithTools(t, `{"tables": {"tools": ".\\tools.csv"}, /* */ "entities": [{"name": "elf", "attributes": {"holding": "bow"}},]}`, toolFile)
	if err != nil {
		t.Fatal(err)
	}
	again, err := scene.Parse("its scene", level.Source(), toolkit)
	if err != nil {
		t.Fatal(err)
	}
	first, second := rig.New(t, level.Config()), rig.New(t, again.Config())
	if !slices.Equal(first.Rules(), second.Rules()) || first.Hash() != second.Hash() {
		t.Errorf("the rules or the hash differ: %v", first.Rules().Changes(second.Rules()))
	}
	v := rig.Pin(t, second)
	if got := tools.Get(v, holding.Get(v, called(v, "elf"))); got.Grip.X != fixed.MustParse("0.1") {
		t.Errorf("got %v", got)
	}
}

func TestMistakesAboutTables(t *testing.T) {
	const holder = `"entities": [{"attributes": {"holding": "bwo"}}]}`
	_, err := loadWithTools(t, `{"tables": {"tools": "tools.csv", "tool": []}, `+holder, toolFile+"axe;0;0;0;stone\n")
	rig.Mentions(t, err, `unknown table "tool"`, `entities[0].attributes.holding: table "tools" has no row "bwo"`, "tools.csv: row 4, column E (needs)")
	_, err = loadWithTools(t, `{"tables": {"tools": "gone.csv"}}`, "")
	rig.Mentions(t, err, "tables.tools: ", "gone.csv")
	_, err = scene.Parse("s", []byte(`{}`), toolkit)
	rig.Mentions(t, err, "tables.tools: the game needs this table")
	_, err = scene.Parse("s", []byte(`{"tables": {"tools": "table_test.go"}}`), toolkit)
	rig.Mentions(t, err, "no folder")

	shared, err := tables.Load(fstest.MapFS{"tools.csv": {Data: []byte(toolFile)}}, tools)
	if err != nil {
		t.Fatal(err)
	}
	_, err = scene.Parse("s", []byte("{"+holder), scene.Registry{scene.Hidden(shared), scene.Attribute(holding)})
	rig.Mentions(t, err, `did you mean "bow"?`)
}

func (x tool) Check() error {
	if x.Wear < 0 {
		return errors.New("wear is negative")
	}
	return nil
}

func TestASceneChecksItsRows(t *testing.T) {
	_, err := loadWithTools(t, `{"tables": {"tools": "tools.csv"}}`, toolFile+"axe;0;0;-1;\r\n")
	rig.Mentions(t, err, "tools.csv: row 4: wear is negative")
	_, err = loadWithTools(t, `{"tables": {"tools": [{"name": "axe", "wear": -1}]}}`, "")
	rig.Mentions(t, err, "level.json", "tables.tools[0]: wear is negative")
}
