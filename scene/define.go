package scene

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
)

// ownDefinitions counts those that a scene may add unasked: Name, a parent and its tables.
const ownDefinitions = 3

// define returns the registry with the attributes, globals, tags and links that a file defines.
func define(v *jsonfile.Value, registry Registry) Registry {
	o := v.Object().Only("attributes", "globals", "tags", "links")
	registry = slices.Clone(registry)
	taken := map[string]bool{Name.Name(): true}
	for _, e := range registry {
		if e.role.isData() {
			taken[e.name] = true
		}
	}
	add := func(at *jsonfile.Value, e Entry) {
		switch err := state.CheckName(e.name); {
		case len(registry)+ownDefinitions >= state.MaxDefinitions:
			at.Failf("the game passes the limit of %d definitions: define fewer", state.MaxDefinitions)
		case err != nil:
			at.Failf("%v: change it", err)
		case taken[e.name]:
			at.Failf("there is already an attribute or global called %q, or tags or a link: choose another name", e.name)
		default:
			taken[e.name], registry = true, append(registry, e)
		}
	}
	for _, m := range o.Get("attributes").Object().Members {
		add(m, readDefinition(m, false))
	}
	for _, m := range o.Get("globals").Object().Members {
		add(m, readDefinition(m, true))
	}
	for _, m := range o.Get("tags").Object().Members {
		add(m, readTags(m))
	}
	for _, item := range o.Get("links").Items(state.MaxDefinitions) {
		add(item, Link(attributes.DefineLink(item.Text())))
	}
	return registry
}

func readTags(v *jsonfile.Value) Entry {
	var names []string
	for _, item := range v.Items(attributes.MaxTags) {
		switch name := item.Text(); {
		case name == "" || strings.Contains(name, "/") || state.CheckName(v.Key()+"/"+name) != nil:
			item.Failf("%.40q cannot name a tag: use printable text without a slash, of at most %d bytes with the set's name", name, state.MaxName-1)
		case slices.Contains(names, name):
			item.Failf("the tag is listed twice: keep one")
		default:
			names = append(names, name)
		}
	}
	if names == nil && v.Sound() {
		v.Failf("the set has no tags: list at least one")
	}
	return Tags(attributes.DefineTags(v.Key(), names...))
}

func readDefinition(v *jsonfile.Value, global bool) Entry {
	kind, lookback := v, 0
	if v.Kind() == jsonfile.Map {
		o := v.Object().Only("type", "lookback")
		kind, lookback = o.Get("type").Need(`"number"`), o.Get("lookback").Int(0, state.MaxLookback)
	}
	return defineValue(v.Key(), max(0, kind.Choice("type", valueTypes()...)), global, attributes.Lookback(lookback))
}

func valueTypes() []string { return []string{"number", "integer", "bool", "string", "vec", "id"} }

// defineValue takes an index into valueTypes.
func defineValue(name string, kind int, global bool, lookback attributes.Option) Entry {
	makers := [...]func(string, bool, attributes.Option) Entry{
		defined[fixed.Q32], defined[int64], defined[bool], defined[string], defined[fixed.Vec], defined[entity.ID],
	}
	return makers[kind](name, global, lookback)
}

func defined[T any](name string, global bool, lookback attributes.Option) Entry {
	if global {
		return Global(attributes.DefineGlobal[T](name, lookback))
	}
	return Attribute(attributes.Define[T](name, lookback))
}
