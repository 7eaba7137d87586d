// Package hosted makes definitions from types that a host describes at run time, in
// the type language of include/shadowtick.h.
//
// [Attribute], [Global], [Command], [Cue] and [Ticklite] each return an entry for a
// scene.Registry, which any number of simulations can share. Each has the rules,
// hashes and saves of the Go definition with the same name and fields.
//
// [Order], [OrderJSON], [AppendOrder] and [Emit] reach a command or a cue by name,
// however it was defined. Values are in canonical bytes.
package hosted

import (
	"fmt"
	"reflect"

	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

// Attribute returns the attribute that a scene's "define" would make.
func Attribute(name, typeText string, lookback uint32) (scene.Entry, error) {
	return value("attribute", name, typeText, lookback)
}

// Global returns the global that a scene's "define" would make.
func Global(name, typeText string, lookback uint32) (scene.Entry, error) {
	return value("global", name, typeText, lookback)
}

func value(noun, name, typeText string, lookback uint32) (scene.Entry, error) {
	if err := state.CheckName(name); err != nil {
		return refuse(noun, name, err)
	}
	if lookback > state.MaxLookback {
		return refuse(noun, name, fmt.Errorf("lookback is %d: use 0 to %d ticks", lookback, state.MaxLookback))
	}
	e, ok := describedValue(name, typeText, noun == "global", int(lookback))
	if !ok {
		return refuse(noun, name, fmt.Errorf("its type cannot be %.40q: use %s", typeText, simpleTypes))
	}
	return e, nil
}

// Command returns a command whose orders carry a simple type, a record or, for "", nothing.
func Command(name, typeText string) (scene.Entry, error) {
	return message("command", name, typeText, hook.DescribeCommand)
}

// Cue returns a cue that carries a simple type, a record or, for "", nothing.
func Cue(name, typeText string) (scene.Entry, error) {
	return message("cue", name, typeText, hook.DescribeCue)
}

func message(noun, name, typeText string, describe func(string, reflect.Type) sim.Definition) (scene.Entry, error) {
	if err := state.CheckName(name); err != nil {
		return refuse(noun, name, err)
	}
	t, err := parseType(typeText)
	if err != nil {
		return refuse(noun, name, err)
	}
	return scene.Hidden(describe(name, t)), nil
}

func refuse(noun, name string, err error) (scene.Entry, error) {
	return scene.Entry{}, fmt.Errorf("%s %.128q: %w", noun, name, err)
}
