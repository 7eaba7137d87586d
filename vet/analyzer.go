// Package vet finds mistakes in a game before it runs: what would make two peers
// disagree, and the two traps of fixed-point arithmetic.
//
// The usual way in is the command:
//
//	go vet -vettool=$(which shadowtick-vet) ./...
//
// [Analyzer] is for adding the same checks to a driver of your own.
package vet

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// Analyzer checks a game's simulation code, and all of its fixed-point arithmetic.
// Later versions may find more, and may word their messages differently.
var Analyzer = &analysis.Analyzer{
	Name: "shadowtick",
	Doc: `find what would make a Shadowtick game's peers disagree

Simulation code is every function that takes a *ticklite.View or a
*ticklite.Writer, the Check methods of defined types, and all that they call.
It may not use floats, the order of a map, clocks, unkeyed random numbers,
goroutines, select, or package variables that change.

Jobs, mirrored systems and state trees may not use floats.

No code may use * or / between two fixed-point values, or a bare constant as one.

To allow something, put "//shadowtick:allow reason" on its line, on the line
before, or in the doc comment of its declaration.`,
	Run:       run,
	FactTypes: []analysis.Fact{new(digest)},
}

// unit is one package under analysis.
type unit struct {
	pass    *analysis.Pass
	info    *types.Info
	allowed allowances
	known   knowledge

	sources    map[*types.Var][]source
	parameters map[*types.Var]parameter
	changes    map[*types.Func][]int // the parameters that each function stores through

	nodes    []*node // in the order of the source, so that reports are repeatable
	byObject map[types.Object]*node
	literals map[*ast.FuncLit]*node
	named    []*types.Named // the candidates for a call through an interface
}

func run(pass *analysis.Pass) (any, error) {
	if standard(pass) {
		return nil, nil
	}
	u := &unit{
		pass:       pass,
		info:       pass.TypesInfo,
		allowed:    findAllowances(pass),
		known:      importKnowledge(pass),
		sources:    map[*types.Var][]source{},
		parameters: map[*types.Var]parameter{},
		changes:    map[*types.Func][]int{},
		byObject:   map[types.Object]*node{},
		literals:   map[*ast.FuncLit]*node{},
	}
	u.findSources()
	u.findChanges()
	u.buildGraph()
	u.settleWrites()
	u.report(append(u.arithmetic(), u.simulation()...))
	u.export()
	return nil, nil
}
