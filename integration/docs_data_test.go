package integration_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/internal/manual"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The game that the manual's files are for.
type (
	pageWeapon struct {
		Name     tables.Key[pageWeapon]
		Damage   fixed.Q32
		ClipSize int32
		Ammo     tables.Key[pageRound]
	}
	pageRound struct {
		Name           tables.Key[pageRound]
		Speed, Pierces int32
	}
	pageSheet struct {
		Name   string
		Driver entity.ID
	}
	pageBurn struct {
		Target entity.ID
		Damage fixed.Q32
	}
)

func (*pageBurn) Apply(*ticklite.Writer) {}

var (
	pageWeapons = tables.Define[pageWeapon]("weapons")
	pageAmmo    = tables.Define[pageRound]("ammo")
	pageHealth  = attributes.Define[fixed.Q32]("health")
	pageBurns   = ticklite.Define[pageBurn]("burn")
)

type loader func(text string) error

// asScene loads a block once it stands for the %s in a scene.
func asScene(around string, registry ...scene.Entry) loader {
	return func(text string) error {
		level, err := scene.Parse("block", fmt.Appendf(nil, around, text), registry)
		if err != nil {
			return err
		}
		return starts(level.Config())
	}
}

func starts(config sim.Config) error {
	s, err := sim.New(config)
	if err != nil {
		return err
	}
	return s.Close()
}

func asSceneWithTables(t *testing.T) loader {
	return func(text string) error {
		top := t.TempDir()
		if err := os.CopyFS(top, fstest.MapFS{
			"levels/a.json":    {Data: []byte(text)},
			"data/weapons.csv": {Data: []byte("name,damage,clip size,ammo\npistol,1,1,light\n")},
		}); err != nil {
			return err
		}
		_, err := scene.Load(filepath.Join(top, "levels", "a.json"), scene.Registry{scene.Table(pageWeapons), scene.Table(pageAmmo)})
		return err
	}
}

func asWeapons(text string) error {
	files := fstest.MapFS{"weapons.csv": {Data: []byte(text)}, "ammo.json": {Data: []byte(`{"light": {}, "heavy": {}}`)}}
	_, err := tables.Load(files, pageWeapons, pageAmmo)
	return err
}

func asAmmo(text string) error {
	_, err := tables.Load(fstest.MapFS{"ammo.json": {Data: []byte(text)}}, pageAmmo)
	return err
}

func asDocument(text string) error {
	var loading error
	err := starts(sim.Config{
		Definitions: []sim.Definition{
			pageHealth, pageBurns, ticklite.Define[pageBurn]("spawner"), attributes.DefineGlobal[int64]("score"), attributes.Define[pageSheet]("sheet"),
			attributes.DefineTags("status", "burning", "wet"), attributes.DefineLink("targets"), attributes.DefineParent("parent"),
		},
		Setup: func(w *ticklite.Writer) { _, loading = document.Load(w, "block", []byte(text)) },
	})
	return errors.Join(loading, err)
}

func asTree(text string) error {
	_, err := statetree.Parse[int](statetree.Define("worker"), statetree.Registry{
		statetree.Named("feel", func(*statetree.Agent[int]) {}),
		statetree.Named("tired", func(*statetree.Agent[int]) bool { return true }),
		statetree.WithParameters("gain", func(int32) statetree.Task[int] { return statetree.Task[int]{} }),
	}, "block", []byte(text))
	return err
}

// loaders has one for each JSON block of a page, in order, and then for each CSV block.
func loaders(t *testing.T) map[string][]loader {
	const shape = `"shapes": [{"kind": "circle", "radius": 1}]`
	whole := asScene("%s")
	brain := harvester.System{Name: "brain", Run: func(context.Context, *harvester.Window) error { return nil }}
	return map[string][]loader{
		"docs/scenes.md": {
			whole,
			asScene(`{"bodies": [{"name": "cart", ` + shape + `}, {"name": "wheel", ` + shape + `}], "joints": [%s]}`),
			whole, whole, asSceneWithTables(t), whole,
			asScene("%s", scene.Attribute(pageHealth), scene.Global(attributes.DefineGlobal[[2]int32]("score")), scene.Ticklite(pageBurns), scene.System(brain)),
		},
		"docs/data.md":        {asDocument},
		"docs/state-trees.md": {asTree},
		"docs/stock.md":       {asScene(`{"entities": [%s]}`, scene.Stock()...)},
		"docs/tables.md":      {asAmmo, asWeapons},

		// Messages are checked where they are made.
		"docs/cli.md":       make([]loader, 1), // cmd/shadowtick
		"docs/embedding.md": make([]loader, 1), // internal/abi
		"docs/protocol.md":  make([]loader, 5), // integration/process
	}
}

func unloadable(page manual.Page, loaders []loader) (faults []string) {
	blocks := append(page.In("json"), page.In("csv")...)
	if len(blocks) != len(loaders) {
		return []string{fmt.Sprintf("%s has %d blocks of JSON and CSV, and %d loaders: give each block one", page.Path, len(blocks), len(loaders))}
	}
	for i, load := range loaders {
		if load == nil {
			continue
		}
		if err := load(blocks[i].Text); err != nil {
			faults = append(faults, fault(blocks[i], "%v", err))
		}
	}
	return faults
}

func TestFilesInTheManualLoad(t *testing.T) {
	all := loaders(t)
	for _, page := range manual.Pages(t, "..") {
		report(t, unloadable(page, all[page.Path]))
	}
}

func TestAWrongFileIsCaught(t *testing.T) {
	page := madeUp("a.md", "'''json\n{\"gone\": 1}\n'''")
	expectFaults(t, unloadable(page, nil), "a.md has 1 blocks")
	for _, load := range []loader{asScene("%s"), asSceneWithTables(t), asWeapons, asAmmo, asDocument, asTree} {
		expectFaults(t, unloadable(page, []loader{load}), "a.md:2: ")
	}
}
