package state

import (
	"cmp"
	"fmt"
	"slices"
)

// Rule is one thing that peers must agree on, in words.
type Rule struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Declare records a rule. Its wording is stored in saves and replays and
// compared as text, so it must never change.
func (w *World) Declare(name, format string, args ...any) {
	rule := Rule{name, fmt.Sprintf(format, args...)}
	at, _ := slices.BinarySearchFunc(w.rules, rule, func(a, b Rule) int { return cmp.Compare(a.Name, b.Name) })
	w.rules = slices.Insert(w.rules, at, rule)
}

// Rules returns the rules in name order.
func (w *World) Rules() []Rule { return slices.Clone(w.rules) }
