package process

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// catalog is what a game defines, by name. It holds for every world of the same
// rules, so it outlasts a load.
type catalog struct {
	attributes, globals, kinds, commands shelf
}

// shelf is the definitions of one sort.
type shelf map[string]*definition

type definition struct {
	name   string
	column int         // among the store's ports
	value  *codec.Type // for an attribute or command, the last field of a row
	// timing is what a ticklite of this kind gets from Add, with some options.
	timing func([]ticklite.Option) (state.Timing, error)
}

func newCatalog(w *state.World) *catalog {
	c := &catalog{shelf{}, shelf{}, shelf{}, shelf{}}
	for i, port := range w.Store.Ports() {
		column := port.Column()
		sort, name, _ := strings.Cut(column.Name, "/")
		d := &definition{name: name, column: i, value: column.Row}
		switch fields := column.Row.Fields(); {
		case sort == "attributes" && column.Form == store.FormCell:
			c.globals[name] = d
		case sort == "attributes":
			c.attributes[name], d.value = d, fields[len(fields)-1].Type
		case sort == "commands":
			c.commands[name], d.value = d, fields[len(fields)-1].Type
		case sort == "ticklites" && !strings.HasPrefix(name, "harvester/") && !strings.HasPrefix(name, "job/"):
			c.kinds[name] = d
		}
	}
	for _, k := range w.Kinds() {
		if d := c.kinds[k.Name]; d != nil {
			d.timing = k.Instances.(timed).TimingWith
		}
	}
	return c
}

// timed is the face of a kind, in package ticklite.
type timed interface {
	TimingWith([]ticklite.Option) (state.Timing, error)
}

// find returns a definition, or records a problem at v and returns nil.
func (s shelf) find(noun, name string, v *jsonfile.Value) *definition {
	if s[name] == nil {
		if len(s) == 0 {
			v.Failf("the game has no %s to call %.40q: define it in the scene or the game", noun, name)
		}
		v.Unknown(noun, name, slices.Sorted(maps.Keys(s)))
	}
	return s[name]
}

// named is find for a value whose text is the name.
func (s shelf) named(noun string, v *jsonfile.Value) *definition {
	return s.find(noun, v.Need(`"..."`).Text(), v)
}

// listed is named for a list. It leaves out repeats.
func (s shelf) listed(noun string, v *jsonfile.Value) (list []*definition) {
	for _, item := range v.Items(state.MaxDefinitions) {
		if d := s.named(noun, item); d != nil && !slices.Contains(list, d) {
			list = append(list, d)
		}
	}
	return list
}

func (s shelf) types() map[string]string {
	types := map[string]string{}
	for name, d := range s {
		types[name] = d.value.String()
	}
	return types
}

func (c *catalog) hello(config Config, rate int) ([]byte, error) {
	mode := "mirrored"
	if config.Mode == harvester.Owned {
		mode = "owned"
	}
	hello, err := json.Marshal(map[string]any{
		"type": "hello", "protocol": protocolVersion, "system": config.Name, "mode": mode, "rate": rate,
		"attributes": c.attributes.types(), "globals": c.globals.types(), "ticklites": c.kinds.types(), "commands": c.commands.types(),
	})
	if err == nil && len(hello) > MaxSentBytes {
		err = fmt.Errorf("the game's types take over %d MiB to describe: define fewer or smaller ones", MaxSentBytes>>20)
	}
	return hello, err
}
