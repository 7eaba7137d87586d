package state

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// LookbackOf returns how far back a face may be read, which is 0 unless it is an
// attribute or a global. It goes by the rule, whose wording never changes.
func (w *World) LookbackOf(f *Face) int {
	name := "attribute " + f.Name
	at, found := slices.BinarySearchFunc(w.rules, 0, func(r Rule, _ int) int { return cmp.Compare(r.Name, name) })
	if !found {
		return 0
	}
	rule := w.rules[at].Value
	ticks, _ := strconv.Atoi(rule[strings.LastIndexByte(rule, ' ')+1:])
	return ticks
}

// HasVerb reports whether there is a write or a requirement of a name.
func (w *World) HasVerb(name []byte) bool { return w.verbs.find(name) != nil }
