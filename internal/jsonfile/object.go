package jsonfile

import (
	"slices"

	"github.com/tailscale/hujson"
)

// Object is the members of a JSON object. An absent value, or one of another
// kind, reads as an object with none.
type Object struct {
	// Members are in file order, and their positions are those of their keys.
	Members []*Value
	value   *Value
}

// Object returns v's members. A key that appears twice is a problem.
func (v *Value) Object() Object {
	o := Object{value: v}
	if !v.is(Map, "an object in braces") {
		return o
	}
	nodes := v.node.Value.(*hujson.Object).Members
	seen := make(map[string]bool, len(nodes))
	for i := range nodes {
		key := nodes[i].Name.Value.(hujson.Literal).String()
		member := &Value{file: v.file, node: &nodes[i].Value, offset: nodes[i].Name.StartOffset, parent: v, key: key, index: -1}
		if seen[key] {
			member.Failf("the key appears twice in this object: keep one")
			continue
		}
		seen[key] = true
		o.Members = append(o.Members, member)
	}
	return o
}

// Only records a problem for each key that is not listed, and returns o.
func (o Object) Only(keys ...string) Object {
	for _, m := range o.Members {
		if !slices.Contains(keys, m.key) {
			m.Unknown("key", m.key, keys)
		}
	}
	return o
}

// Get returns the member with a key, or an absent value.
func (o Object) Get(key string) *Value {
	for _, m := range o.Members {
		if m.key == key {
			return m
		}
	}
	return &Value{file: o.value.file, offset: o.value.offset, parent: o.value, key: key, index: -1}
}

// Value returns the value that o was read from.
func (o Object) Value() *Value { return o.value }
