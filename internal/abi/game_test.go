package abi

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

// twin checks that a world has the rules, and at a tick the hash, of a scene in Go.
func (h trial) twin(w World, tick cadence.Tick, source string, registry scene.Registry, adjust func(*sim.Config)) {
	h.Helper()
	parsed, err := scene.Parse("twin", []byte(source), registry)
	h.ok(err)
	config := parsed.Config()
	if adjust != nil {
		adjust(&config)
	}
	s, err := sim.New(config)
	h.ok(err)
	defer s.Close()
	for s.Tick() < tick {
		h.ok(s.StepWait(h.Context()))
	}
	h.ok(s.Rules().Check(h.inner(w).sim.Rules()))
	if got := h.play(w, tick); got != s.Hash() {
		h.Errorf("the hash is %x, and in Go %x", got, s.Hash())
	}
}

func (h trial) sceneOf(w World) string {
	h.Helper()
	info, err := save.ReadInfo(bytes.NewReader(h.save(w, -1)))
	h.ok(err)
	return info.Meta[metaScene]
}

func (h trial) supply(registry func() scene.Registry) trial {
	Supply("", registry)
	defer func() { supplied.all = nil }()
	return newTrial(h.T)
}

func TestSuppliedVersionsAreInTheRules(t *testing.T) {
	Supply("1.2", nil)
	Supply("", nil)
	Supply("mod", nil)
	defer func() { supplied.all = nil }()
	h := newTrial(t)
	info, err := save.ReadInfo(bytes.NewReader(h.save(h.world(nil), -1)))
	h.ok(err)
	if !slices.Contains(info.Rules, save.Rule{Name: "version", Value: "1.2 mod"}) {
		t.Errorf("the rules are %v", info.Rules)
	}
}

func TestASceneAloneIsTheGameOfTheCommand(t *testing.T) {
	h := newTrial(t)
	w := h.world(nil)
	h.twin(w, 60, trialScene, nil, nil)
	const burning = `{"entities": [{"attributes": {"stock.health": 9}, "ticklites": [{"kind": "stock.burn", "fields": {"Amount": 1}}]}]}`
	path := filepath.Join(t.TempDir(), "burning.json")
	h.ok(os.WriteFile(path, []byte(burning), 0o600))
	h.ok(GameSceneFile(h.game, path, 0))
	h.ok(GameRules(h.game, &Rules{Seed: 9, Solver: Chipmunk}))
	stocked := h.world(nil)
	h.twin(stocked, 5, burning, scene.Stock(), func(c *sim.Config) { c.Seed, c.Physics.Solver = 9, chipmunk.Solver() })
	if h.sceneOf(w) != trialScene || h.sceneOf(stocked) != burning {
		t.Error("a save lacks its scene")
	}
}

func TestRulesReplaceTheScenes(t *testing.T) {
	h := newTrial(t)
	h.ok(GameRules(h.game, &Rules{Gravity: fixed.V(1, 0), Rate: 50, PhysicsLookback: 2, InputLookback: 3, NoSleep: 1}))
	w := h.world(nil)
	h.ok(GameDestroy(h.game))
	h.twin(w, 10, trialScene, nil, func(c *sim.Config) {
		c.Physics.Gravity, c.Rate, c.Physics.Lookback, c.InputLookback, c.Physics.NoSleep = fixed.V(1, 0), 50, 2, 3, true
	})
	if h.sceneOf(w) != "" {
		t.Error("a save names a scene that does not have its rules")
	}
}

func shoveInGo() harvester.System {
	return harvester.System{Name: "ai", Width: 4, Lag: 1, Run: func(_ context.Context, w *harvester.Window) error {
		var crate entity.ID
		for id, name := range scene.Name.All(w) {
			if name == "crate" {
				crate = id
			}
		}
		return w.Batch(crate, func(b *harvester.Batch) { physics.ApplyImpulse(b, crate, fixed.V(0, 1+int(w.Tick()%3))) })
	}}
}

func TestAHostsSystemIsTheSameAsInGo(t *testing.T) {
	h := newTrial(t)
	h.ok(DefineSystem(h.game, "ai", &SystemDef{Width: 4, Lag: 1}))
	h.twin(h.world(nil), 50, trialScene, scene.Stock(), func(c *sim.Config) { c.Systems = []harvester.System{shoveInGo()} })

	listed := `{"systems": [{"name": "ai", "width": 5}],` + trialScene[1:]
	h.ok(GameScene(h.game, "listed", []byte(listed)))
	inGo := scene.Stock(scene.System(shoveInGo()))
	h.twin(h.world(nil), 50, listed, inGo, nil)

	for _, system := range []harvester.System{shoveInGo(), {Name: "ai", Lag: 1, Inbox: &harvester.Inbox{SameGoroutine: true}}} {
		h := h.supply(func() scene.Registry { return scene.Registry{scene.System(system)} })
		h.ok(GameScene(h.game, "listed", []byte(listed)))
		first, second := h.world(nil), h.world(nil)
		h.twin(first, 20, listed, inGo, nil)
		h.twin(second, 20, listed, inGo, nil)
	}
}

func TestAScenesProgramsRunOnlyIfAllowed(t *testing.T) {
	h := newTrial(t)
	h.ok(GameScene(h.game, "exec", []byte(`{"systems": [{"name": "ai", "command": ["./absent"]}]}`)))
	h.gives(WorldCreate(h.game, nil, new(World)), Invalid, "allow_exec")
}

func TestABadDefinitionChangesNothing(t *testing.T) {
	h := newTrial(t)
	h.ok(DefineAttribute(h.game, "hp", "number", 0))
	h.ok(DefineSystem(h.game, "ai", nil))
	before := h.play(h.world(nil), 9)
	run := func(uint32, uint64, []Instance, []byte) int32 { return 0 }
	g, w := h.game, new(World)
	for part, err := range map[string]error{
		"already has a global or attribute": DefineGlobal(g, "hp", "number", 0),
		"already has a system":              DefineSystem(g, "ai", nil),
		`attribute "name" already`:          DefineAttribute(g, "name", "string", 0),
		"kept for the stock":                DefineTicklite(g, "stock.burn", "", nil, run),
		`no type "float"`:                   DefineCommand(g, "c", "float"),
		`no type "real"`:                    DefineCue(g, "c", "real x"),
		"phase is 9":                        DefineTicklite(g, "t", "", &TickliteDef{Phase: 9}, run),
		"mode 256":                          DefineSystem(g, "s", &SystemDef{Mode: 256}),
		"mirrored system cannot":            DefineSystem(g, "s", &SystemDef{Late: Drop}),
		"printable":                         DefineHandler(g, "", func(Writer, *StockEvent) int32 { return 0 }),
		"Rate is 1001":                      GameRules(g, &Rules{Rate: 1001}),
		"solver 2":                          GameRules(g, &Rules{Solver: 2}),
		"bad:1:2":                           GameScene(g, "bad", []byte(`{"gravty": 1}`)),
		"absent.json":                       GameSceneFile(g, filepath.Join(t.TempDir(), "absent.json"), 0),
		"allow_exec is 2":                   GameSceneFile(g, "", 2),
		"workers 257":                       WorldCreate(g, &Options{Workers: 257}, w),
		"leave it zero":                     WorldCreate(g, &Options{Reserved: [4]uint32{3: 1}}, w),
	} {
		h.gives(err, Invalid, part)
	}
	if h.play(h.world(nil), 9) != before || *w != 0 {
		t.Error("an error changed something")
	}
}

func TestASceneThatLacksCodeNamesTheCallThatDefinesIt(t *testing.T) {
	h := newTrial(t)
	system := []byte(`{"systems": [{"name": "herd"}]}`)
	h.gives(GameScene(h.game, "none", system), Invalid, "st_define_system")
	h.ok(DefineSystem(h.game, "ai", nil))
	h.gives(GameScene(h.game, "another", system), Invalid, "st_define_system")
	h.gives(GameScene(h.game, "kind", []byte(`{"ticklites": [{"kind": "warm"}]}`)), Invalid, "st_define_ticklite")
	if err := GameScene(h.game, "rate", []byte(`{"rate": -1}`)); err == nil || strings.Contains(err.Error(), "st_define") {
		t.Errorf("a bad rate gives: %v", err)
	}
}
