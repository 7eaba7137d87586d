package scene

import (
	"slices"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
)

// define returns the registry with the attributes and globals that a file defines.
func define(v *jsonfile.Value, registry Registry) Registry {
	o := v.Object().Only("attributes", "globals")
	registry = slices.Clone(registry)
	taken := map[string]bool{Name.Name(): true}
	for _, e := range registry {
		if e.role == roleAttribute || e.role == roleGlobal {
			taken[e.name] = true
		}
	}
	members := o.Get("attributes").Object().Members
	for i, m := range slices.Concat(members, o.Get("globals").Object().Members) {
		switch err := state.CheckName(m.Key()); {
		case len(registry)+1 >= state.MaxDefinitions:
			m.Failf("the game passes the limit of %d definitions: define fewer", state.MaxDefinitions)
			return registry
		case err != nil:
			m.Failf("%v: change it", err)
		case taken[m.Key()]:
			m.Failf("there is already an attribute or global called %q: choose another name", m.Key())
		default:
			taken[m.Key()], registry = true, append(registry, readDefinition(m, i >= len(members)))
		}
	}
	return registry
}

func readDefinition(v *jsonfile.Value, global bool) Entry {
	kind, lookback := v, 0
	if v.Kind() == jsonfile.Map {
		o := v.Object().Only("type", "lookback")
		kind, lookback = o.Get("type").Need(`"number"`), o.Get("lookback").Int(0, state.MaxLookback)
	}
	makers := [...]func(string, bool, attributes.Option) Entry{
		defined[fixed.Q32], defined[int64], defined[bool], defined[string], defined[fixed.Vec], defined[entity.ID],
	}
	return makers[max(0, kind.Choice("type", "number", "integer", "bool", "string", "vec", "id"))](v.Key(), global, attributes.Lookback(lookback))
}

func defined[T any](name string, global bool, lookback attributes.Option) Entry {
	if global {
		return Global(attributes.DefineGlobal[T](name, lookback))
	}
	return Attribute(attributes.Define[T](name, lookback))
}
