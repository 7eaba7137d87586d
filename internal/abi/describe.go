package abi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
)

// item is one definition in a description.
type item struct {
	Name string `json:"name"`
	// Type is in the header's words, which some of a Go program's types have none in.
	Type   *string     `json:"type,omitempty"`
	Schema *codec.Type `json:"schema"`
}

func itemOf(name string, t *codec.Type) item {
	it := item{Name: name, Schema: t}
	if text, ok := typeText(t); ok {
		it.Type = &text
	}
	return it
}

func simpleText(t *codec.Type) (string, bool) {
	switch kind := t.Kind(); kind {
	case codec.KindQ32:
		return "number", true
	case codec.KindInt64:
		return "integer", true
	case codec.KindBool, codec.KindString, codec.KindVec, codec.KindID:
		return string(kind), true
	}
	return "", false
}

func typeText(t *codec.Type) (string, bool) {
	if t.Kind() != codec.KindStruct {
		return simpleText(t)
	}
	var fields []string
	for _, f := range t.Fields() {
		one, many := f.Type, ""
		switch f.Type.Kind() {
		case codec.KindArray:
			one, many = f.Type.Elem(), fmt.Sprintf("[%d]", f.Type.Len())
		case codec.KindList:
			one, many = f.Type.Elem(), "[]"
		}
		text, ok := simpleText(one)
		if !ok {
			return "", false
		}
		fields = append(fields, text+" "+f.Name+many)
	}
	return strings.Join(fields, ", "), true
}

type systemItem struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Lag    int    `json:"lag"`
	Offset int    `json:"offset"`
	Owned  bool   `json:"owned"`
	Polled bool   `json:"polled"`
}

// WorldDescribe is st_world_describe.
func WorldDescribe(h World, out Out[byte]) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	return putDescription(out, w.parts, map[string]any{"systems": w.systemItems()})
}

// ViewDescribe is st_view_describe.
func ViewDescribe(h View, out Out[byte]) error {
	return reading(h, func(a *state.Access) error { return putDescription(out, a.World, map[string]any{}) })
}

func putDescription(out Out[byte], parts *state.World, description map[string]any) error {
	items := itemsOf(parts)
	for _, key := range []string{"attributes", "globals", "tags", "links", "parents", "ticklites", "commands", "cues"} {
		list := append([]item{}, items[key]...)
		slices.SortFunc(list, func(a, b item) int { return cmp.Compare(a.Name, b.Name) })
		description[key] = list
	}
	text, err := json.Marshal(description)
	if err != nil {
		return Internal.Wrap(err)
	}
	return PutText(out, string(text))
}

func itemsOf(parts *state.World) map[string][]item {
	items := map[string][]item{}
	add := func(key, name string, t *codec.Type) { items[key] = append(items[key], itemOf(name, t)) }
	for _, f := range parts.Faces() {
		add(string(f.Sort)+"s", f.Name, f.Schema)
	}
	for _, k := range parts.Kinds() {
		if !k.Service {
			add("ticklites", k.Name, k.Schema)
		}
	}
	for _, rule := range parts.Rules() {
		if name, ok := strings.CutPrefix(rule.Name, "command "); ok {
			if t, err := hosted.CommandType(parts, name); err == nil {
				add("commands", name, t)
			}
		}
	}
	for _, verb := range parts.Signatures() {
		if name, ok := strings.CutPrefix(verb.Name, "emit "); ok {
			add("cues", name, verb.Arg)
		}
	}
	return items
}

func (w *world) systemItems() []systemItem {
	items := []systemItem{}
	for _, s := range w.config.Systems {
		items = append(items, systemItem{s.Name, cmp.Or(s.Width, cadence.DefaultWidth), s.Lag, s.Offset, s.Mode == harvester.Owned, s.Inbox != nil})
	}
	slices.SortFunc(items, func(a, b systemItem) int { return cmp.Compare(a.Name, b.Name) })
	return items
}
