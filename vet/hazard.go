package vet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// rule is a diagnostic's category.
type rule string

const (
	floats     rule = "float"
	mapOrder   rule = "map"
	clocks     rule = "clock"
	randomness rule = "random"
	goroutines rule = "goroutine"
	variables  rule = "variable"
	products   rule = "product"
	constants  rule = "constant"
)

var remedies = map[rule]string{
	floats:     `may differ between CPUs: use fixed.Q32, from fixed.Int(2) or fixed.MustParse("1.5"), and its methods`,
	mapOrder:   "goes in a different order in each run: range over slices.Sorted(maps.Keys(m)), or an attribute's All",
	clocks:     "depends on the clock: count ticks with v.Tick(), or wait with ticklite.Offset",
	randomness: "differs in each run: draw from v.Rand()",
	goroutines: "depends on timing: do the work in line, or in a job from harvester.DefineJob",
	variables:  "escapes rollbacks, saves and hashes: keep it in a ticklite's field or an attributes.DefineGlobal",
}

// hazard is something that simulation code must not do. It travels in facts.
type hazard struct {
	Rule rule
	What string
	// Variable is the key of a package variable. Reading one is harmless until
	// some package turns out to write it.
	Variable string
	Read     bool
	// Outside is set if only an outside system can come to it.
	Outside bool
	// Where and Path are set once the hazard has left its own package.
	Where string
	Path  []string
}

// hazardOf judges one piece of syntax, apart from the names in it.
func (u *unit) hazardOf(n ast.Node) (hazard, bool) {
	switch n := n.(type) {
	case *ast.GoStmt:
		return hazard{Rule: goroutines, What: "a go statement"}, true
	case *ast.SelectStmt:
		return hazard{Rule: goroutines, What: "a select statement"}, true
	case *ast.RangeStmt:
		counts := blank(n.Key) && blank(n.Value)
		return hazard{Rule: mapOrder, What: "a range over a map"}, !counts && mayBe(u.info.TypeOf(n.X), isMap)
	case ast.Expr:
		t := u.info.Types[n]
		return hazard{Rule: floats, What: "a float"}, t.IsValue() && isFloat(t.Type.Underlying())
	}
	return hazard{}, false
}

func blank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return e == nil || ok && id.Name == "_"
}

func isMap(t types.Type) bool {
	_, ok := t.(*types.Map)
	return ok
}

func isFloat(t types.Type) bool {
	basic, ok := t.(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0
}

// mayBe tests the underlying type, or each that a type parameter's constraint names.
func mayBe(t types.Type, test func(types.Type) bool) bool {
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), func(t types.Type) bool { return mayBe(t, test) })
	case *types.Union:
		return slices.ContainsFunc(slices.Collect(t.Terms()), func(t *types.Term) bool { return mayBe(t.Type(), test) })
	default:
		return test(t)
	}
}

// message words a hazard that a path of calls leads to.
func (h hazard) message(path []string) string {
	what := h.What
	if h.Where != "" {
		what += " at " + h.Where
	}
	return fmt.Sprintf("%s %s (in %s)", what, remedies[h.Rule], strings.Join(slices.Concat(path, h.Path), " > "))
}
