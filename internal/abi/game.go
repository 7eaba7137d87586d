package abi

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// game is the rules that a host has described so far.
type game struct {
	mu       sync.Mutex
	era      *era
	supplied []supply

	entries scene.Registry
	names   map[claim]bool
	systems []harvester.System
	setups  []func(*ticklite.Writer)
	// callsBack says that a step may run the host's code.
	callsBack bool
	rules     Rules
	scene     sceneText
}

// sceneText is parsed again for each world, since more may have been defined by then.
type sceneText struct {
	name      string
	source    []byte
	allowExec bool
	folder    string // where its programs run
}

// supply is what one call of Supply gave.
type supply struct {
	version  string
	registry func() scene.Registry
}

var supplied struct {
	sync.Mutex
	all []supply
}

// Supply adds a Go program's definitions and systems, without the stock ones, to every
// game that is made from now on. registry is called for each scene and each world, so
// that no two worlds share a system's memory. It may be nil. The versions, joined by
// spaces, are the game's.
func Supply(version string, registry func() scene.Registry) {
	supplied.Lock()
	defer supplied.Unlock()
	supplied.all = append(supplied.all, supply{version, registry})
}

// GameCreate is st_game_create.
func GameCreate(out *Game) error {
	g := &game{era: currentEra.Load(), names: map[claim]bool{}, scene: sceneText{name: "the empty scene", source: []byte("{}")}}
	supplied.Lock()
	g.supplied = slices.Clone(supplied.all)
	supplied.Unlock()
	return g.era.during(func() error {
		h, err := newHandle[Game]("game", g, 0)
		if err == nil {
			*out = h
		}
		return err
	})
}

// GameDestroy is st_game_destroy.
func GameDestroy(h Game) error { return destroyHandle[*game](h, "game") }

// withGame calls do with a game that no other thread is using.
func withGame(h Game, do func(*game) error) error {
	g, err := lookup[*game](h, "game")
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return do(g)
}

func (g *game) onlyScene() bool { return len(g.entries)+len(g.setups)+len(g.supplied) == 0 }

// read leaves out the stock definitions just where the shadowtick command does, so that
// the two have the same rules. No code could then use them.
func (g *game) read(parse func(scene.Registry) (*scene.Scene, error)) (*scene.Scene, error) {
	if g.onlyScene() {
		if parsed, err := parse(nil); err == nil {
			return parsed, nil
		}
	}
	registry := scene.Stock(g.entries...)
	for _, more := range g.supplied {
		if more.registry != nil {
			registry = append(registry, more.registry()...)
		}
	}
	parsed, err := parse(registry)
	return parsed, withDefiningCalls(err)
}

// withDefiningCalls adds a host's remedy to the error of a scene that names code which
// the game lacks. A scene's problems are only text.
func withDefiningCalls(err error) error {
	for _, lack := range []struct{ words, call string }{
		{"has no system to call", "a system with st_define_system"},
		{"unknown system", "a system with st_define_system"},
		{"unknown ticklite kind", "a ticklite kind with st_define_ticklite"},
	} {
		if err != nil && strings.Contains(err.Error(), lack.words) {
			err = fmt.Errorf("%w\na host defines %s, before it gives the scene", err, lack.call)
		}
	}
	return err
}

func setScene(h Game, text sceneText, parse func(scene.Registry) (*scene.Scene, error)) error {
	return withGame(h, func(g *game) error {
		parsed, err := g.read(parse)
		if err == nil {
			text.source = parsed.Source()
			g.scene = text
		}
		return err
	})
}

// GameScene is st_game_scene.
func GameScene(h Game, name string, data []byte) error {
	data = slices.Clone(data) // an error may refer to it
	return setScene(h, sceneText{name: name}, func(r scene.Registry) (*scene.Scene, error) { return scene.Parse(name, data, r) })
}

// GameSceneFile is st_game_scene_file.
func GameSceneFile(h Game, path string, allowExec uint32) error {
	if err := checkFlag("allow_exec", allowExec); err != nil {
		return err
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	text := sceneText{name: path, allowExec: allowExec == 1, folder: folder}
	return setScene(h, text, func(r scene.Registry) (*scene.Scene, error) { return scene.Load(path, r) })
}

// GameRules is st_game_rules.
func GameRules(h Game, rules *Rules) error {
	r := *rules
	return withGame(h, func(g *game) error {
		if r.Solver > Chipmunk || r.NoSleep > 1 || r.Reserved != 0 {
			return fmt.Errorf("st_rules has solver %d, no_sleep %d and reserved %d: use ST_PORTABLE or ST_CHIPMUNK, 0 or 1, and 0", r.Solver, r.NoSleep, r.Reserved)
		}
		var config sim.Config
		r.apply(&config)
		err := rehearse(config)
		if err == nil {
			g.rules = r
		}
		return err
	})
}

// rehearse returns the error that making a world would give for some settings.
func rehearse(config sim.Config) error {
	config.Workers, config.History, config.Logger = 1, 1, slog.New(slog.DiscardHandler)
	s, err := sim.New(config)
	if err != nil {
		return err
	}
	return s.Close()
}

func checkFlag(name string, value uint32) error {
	if value > 1 {
		return fmt.Errorf("%s is %d: use 0 or 1", name, value)
	}
	return nil
}
