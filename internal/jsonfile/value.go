package jsonfile

import (
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// Value is a place in a file. It may be absent, as for a key that was left out:
// then its getters return their defaults, and its position is its object's.
type Value struct {
	file   *file
	node   *hujson.Value // nil if absent
	offset int

	parent *Value
	key    string
	index  int // in an array, or -1 in an object

	failed bool // there is a problem here
	spoilt bool // there is one here or inside
}

// Kind is a type of JSON value.
type Kind uint8

// The kinds. Absent is a key that was left out.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Map
)

// Kind says what v is.
func (v *Value) Kind() Kind {
	if v.node == nil {
		return Absent
	}
	switch v.node.Value.Kind() {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '0':
		return Number
	case '"':
		return String
	case '[':
		return Array
	}
	return Map
}

// Present reports whether the file has the value.
func (v *Value) Present() bool { return v.node != nil }

// Key returns the key that v has in its object.
func (v *Value) Key() string { return v.key }

// Path returns the way to v, such as "bodies[3].shapes[0].radius".
func (v *Value) Path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.index >= 0:
		return v.parent.Path() + "[" + strconv.Itoa(v.index) + "]"
	}
	step := shorten(v.key, 40)
	if quoted := strconv.Quote(step); step == "" || len(quoted) != len(step)+2 || strings.ContainsAny(step, " .[") {
		return v.parent.Path() + "[" + quoted + "]"
	}
	if v.parent.parent == nil {
		return step
	}
	return v.parent.Path() + "." + step
}

// JSON returns v as standard JSON, with numbers as they were written. An absent
// value gives null.
func (v *Value) JSON() []byte {
	if v.node == nil {
		return []byte("null")
	}
	clone := v.node.Clone()
	clone.Minimize()
	return clone.Pack()
}

// Need records a problem if v is absent, and returns v. The example is JSON.
func (v *Value) Need(example string) *Value {
	if v.node == nil && (v.parent == nil || v.parent.Kind() == Map) {
		v.Failf("it is missing: add it, as in %q: %s", v.key, example)
	}
	return v
}

// is reports whether v has a kind. Any other but Absent is a problem.
func (v *Value) is(kind Kind, remedy string) bool {
	if have := v.Kind(); have != kind && have != Absent {
		v.Failf("found %s: write %s", v.describe(), remedy)
	}
	return v.Kind() == kind
}

func (v *Value) describe() string {
	switch v.Kind() {
	case Array:
		return "a list"
	case Map:
		return "an object"
	case String:
		return "the text " + shorten(v.literal(), 40)
	}
	return shorten(v.literal(), 40)
}

func (v *Value) literal() string { return string(v.file.text[v.node.StartOffset:v.node.EndOffset]) }

// Items returns the items of a list of at most so many.
func (v *Value) Items(most int) []*Value {
	if !v.is(Array, "a list in square brackets") {
		return nil
	}
	nodes := v.node.Value.(*hujson.Array).Elements
	if len(nodes) > most {
		v.Failf("the list has %d items: use at most %d", len(nodes), most)
		return nil
	}
	items := make([]*Value, len(nodes))
	for i := range nodes {
		items[i] = &Value{file: v.file, node: &nodes[i], offset: nodes[i].StartOffset, parent: v, index: i}
	}
	return items
}
