package abi

import (
	"fmt"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

// MaxDefinitions bounds what a host defines in one game, setups included. It leaves room
// for the stock definitions.
const MaxDefinitions = state.MaxDefinitions - 96

const stockPrefix = "stock."

// claim is a name, among those of one sort of definition.
type claim struct{ sort, name string }

// define adds the entry that build makes. Once build has returned one, it is added.
func define(h Game, c claim, build func(*game) (scene.Entry, error)) error {
	return withGame(h, func(g *game) error {
		if g.names[c] {
			return fmt.Errorf("the game already has a %s called %q: define it once, or choose another name", c.sort, c.name)
		}
		if err := g.room(); err != nil {
			return err
		}
		entry, err := build(g)
		if err == nil {
			g.entries, g.names[c] = append(g.entries, entry), true
		}
		return err
	})
}

func (g *game) room() error {
	if len(g.entries)+len(g.setups) == MaxDefinitions {
		return fmt.Errorf("the game has the limit of %d definitions: define fewer", MaxDefinitions)
	}
	return nil
}

func checkNotStock(name string) error {
	if strings.HasPrefix(name, stockPrefix) {
		return fmt.Errorf("names that start with %q are kept for the stock definitions: choose another than %.128q", stockPrefix, name)
	}
	return nil
}

func defineValue(h Game, name string, build func() (scene.Entry, error)) error {
	if name == scene.Name.Name() {
		return fmt.Errorf("every game has the attribute %q already: choose another name", name)
	}
	if err := checkNotStock(name); err != nil {
		return err
	}
	return define(h, claim{"global or attribute", name}, func(*game) (scene.Entry, error) { return build() })
}

// DefineAttribute is st_define_attribute.
func DefineAttribute(h Game, name, typeText string, lookback uint32) error {
	return defineValue(h, name, func() (scene.Entry, error) { return hosted.Attribute(name, typeText, lookback) })
}

// DefineGlobal is st_define_global.
func DefineGlobal(h Game, name, typeText string, lookback uint32) error {
	return defineValue(h, name, func() (scene.Entry, error) { return hosted.Global(name, typeText, lookback) })
}

// DefineCommand is st_define_command.
func DefineCommand(h Game, name, typeText string) error {
	return define(h, claim{"command", name}, func(*game) (scene.Entry, error) { return hosted.Command(name, typeText) })
}

// DefineCue is st_define_cue.
func DefineCue(h Game, name, typeText string) error {
	return define(h, claim{"cue", name}, func(*game) (scene.Entry, error) { return hosted.Cue(name, typeText) })
}

// DefineSystem is st_define_system.
func DefineSystem(h Game, name string, def *SystemDef) error {
	var d SystemDef
	if def != nil {
		d = *def
	}
	if d.Mode > Owned || d.Late > Defer || d.OwnThread > 1 {
		return fmt.Errorf("st_system_def has mode %d, late %d and own_thread %d: use the header's constants, and 0 or 1 for the last", d.Mode, d.Late, d.OwnThread)
	}
	settings := harvester.System{
		Name: name, Width: int(d.Width), Lag: int(d.Lag), Offset: int(d.Offset), Mode: harvester.Mode(d.Mode),
		Late: harvester.Late(d.Late), MaxAge: int(d.MaxAge), Timeout: time.Duration(d.TimeoutMs) * time.Millisecond,
	}
	return define(h, claim{"system", name}, func(g *game) (scene.Entry, error) {
		if len(g.systems) == harvester.MaxSystems {
			return scene.Entry{}, fmt.Errorf("the game has the limit of %d systems: define fewer", harvester.MaxSystems)
		}
		if err := rehearse(sim.Config{Systems: []harvester.System{hostSystem(settings, false)}}); err != nil {
			return scene.Entry{}, err
		}
		s := hostSystem(settings, d.OwnThread == 1 && !oneThread)
		g.systems = append(g.systems, s)
		return scene.System(s), nil
	})
}
