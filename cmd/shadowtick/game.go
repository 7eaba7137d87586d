package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
)

// The keys of Meta by which a file says what game it is of. Its seed and solver
// are in its Info.
const (
	metaScene = "shadowtick.scene" // the scene file's bytes
	metaArena = "shadowtick.arena" // the count of agents
)

var errForeign = errors.New("it was made by a game whose code this command lacks")

// game is a config, and the Meta from which it can be made again.
type game struct {
	config sim.Config
	meta   map[string]string
	scene  *scene.Scene // nil for the arena
	folder string       // where the scene's commands would run
}

func sceneGame(loaded *scene.Scene, err error) (game, error) {
	if err != nil {
		return game{}, err
	}
	return game{config: loaded.Config(), meta: map[string]string{metaScene: string(loaded.Source())}, scene: loaded}, nil
}

func arenaGame(agents int) (game, error) {
	config, err := arena.Config(arena.Options{Agents: agents})
	return game{config: config, meta: map[string]string{metaArena: strconv.Itoa(agents)}}, err
}

// withStock gives the stock definitions only to a scene that needs them, so that any
// other has the same rules and hashes here as in a program with no registry.
func withStock(read func(scene.Registry) (*scene.Scene, error)) (*scene.Scene, error) {
	if loaded, err := read(nil); err == nil {
		return loaded, nil
	}
	return read(scene.Stock())
}

func loadGame(path string) (game, error) {
	g, err := sceneGame(withStock(func(r scene.Registry) (*scene.Scene, error) { return scene.Load(path, r) }))
	g.folder = filepath.Dir(path)
	return g, err
}

// gameOf returns the game that a file was made of, or errForeign.
func gameOf(info save.Info) (game, error) {
	if source, ok := info.Meta[metaScene]; ok {
		return sceneGame(withStock(func(r scene.Registry) (*scene.Scene, error) { return scene.Parse("its scene", []byte(source), r) }))
	}
	text, ok := info.Meta[metaArena]
	if !ok {
		return game{}, errForeign
	}
	agents, err := strconv.Atoi(text)
	if err != nil {
		return game{}, fmt.Errorf("its arena has %.40q agents: make the file again", text)
	}
	return arenaGame(agents)
}

// standIn returns a config with a game's settings and none of its code. A save
// that is opened with it has its bodies, and must not be stepped.
func standIn(rules save.Rules) (config sim.Config, err error) {
	get := func(name string) string {
		value, _ := rules.Get(name)
		return value
	}
	x, y, _ := strings.Cut(get("gravity"), " ")
	var problems [5]error
	config.Version, config.Physics.NoSleep = get("version"), get("sleep") == "false"
	config.Rate, problems[0] = strconv.Atoi(get("rate"))
	config.InputLookback, problems[1] = strconv.Atoi(get("input lookback"))
	config.Physics.Lookback, problems[2] = strconv.Atoi(get("physics lookback"))
	config.Physics.Gravity.X, problems[3] = fixed.Parse(x)
	config.Physics.Gravity.Y, problems[4] = fixed.Parse(y)
	if err := cmp.Or(problems[:]...); err != nil {
		return config, fmt.Errorf("its rules cannot be read (%w): open it with the Shadowtick that made it", err)
	}
	return config, nil
}
