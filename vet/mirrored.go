package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// Mirrored code runs beside the step, on every peer. It may sleep, start goroutines and
// keep pools, and its batches are sorted, so most rules would report safe code there. The
// checker finds its real faults by running it, but not its floats: those are found here.

// mirroredRoots returns the package's jobs, and the systems and parts of state trees that
// it does not make owned.
func (u *unit) mirroredRoots() (roots []*node) {
	add := func(name string, code ...ast.Expr) {
		hook := u.newNode(name)
		for _, e := range code {
			if e != nil {
				u.linkCode(hook, e)
			}
		}
		roots = append(roots, hook)
	}
	// There is no telling which system an assignment is to, so one puts every default in
	// doubt. A test's does so only in tests.
	assignments := u.modeAssignments()
	byDefault := func(code token.Pos) bool {
		return !slices.ContainsFunc(assignments, func(at token.Pos) bool { return !u.inTest(at) || u.inTest(code) })
	}
	for n := range u.syntax() {
		switch n := n.(type) {
		case *ast.CallExpr:
			if f, operands := u.operands(n); f != nil && keyOf(f) == module+"harvester.DefineJob" {
				add(qualified(f), operands[len(operands)-1])
			}
		case *ast.FuncDecl:
			if f := u.info.Defs[n.Name]; isTreePart(f.Type()) && byDefault(n.Pos()) {
				roots = append(roots, u.nodeOf(f))
			}
		case *ast.FuncLit:
			if isTreePart(u.info.TypeOf(n)) && byDefault(n.Pos()) {
				roots = append(roots, u.literal(n))
			}
		case *ast.CompositeLit:
			if !is(pointee(u.info.TypeOf(n)), "harvester", "System") {
				continue
			}
			if mode := field(n, "Mode"); mode == nil && byDefault(n.Pos()) || u.isMirrored(mode) {
				add("harvester.System", field(n, "Run"), field(n, "Snapshot"), field(n, "Restore"))
			}
		}
	}
	return roots
}

// modeAssignments returns the places that may make a system owned.
func (u *unit) modeAssignments() (places []token.Pos) {
	for n := range u.syntax() {
		assignment, ok := n.(*ast.AssignStmt)
		if !ok {
			continue
		}
		for i, target := range assignment.Lhs {
			v, ok := u.objectOf(target).(*types.Var)
			if ok && v.IsField() && keyOf(v) == module+"harvester.Mode" && !u.isMirrored(nth(assignment.Rhs, i, len(assignment.Lhs)).value) {
				places = append(places, target.Pos())
			}
		}
	}
	return places
}

func (u *unit) inTest(pos token.Pos) bool {
	return strings.HasSuffix(u.pass.Fset.File(pos).Name(), "_test.go")
}

func isTreePart(f types.Type) bool {
	return takes(f.(*types.Signature), "integration/statetree", "Agent")
}

// isMirrored reports whether a mode is the constant harvester.Mirrored, which is zero.
func (u *unit) isMirrored(mode ast.Expr) bool {
	value := u.info.Types[mode].Value
	return value != nil && constant.Sign(value) == 0
}

// field returns what a struct's literal gives a field by name, or nil.
func field(literal *ast.CompositeLit, name string) ast.Expr {
	for _, e := range literal.Elts {
		if pair, ok := e.(*ast.KeyValueExpr); ok && pair.Key.(*ast.Ident).Name == name {
			return pair.Value
		}
	}
	return nil
}

// floatsUnder yields the floats that some nodes lead to, also through outside code.
func (u *unit) floatsUnder(starts ...*node) iter.Seq2[*visit, site] {
	return u.search(starts, func(*node) bool { return true }, func(_ *node, s site) bool { return s.Rule == floats })
}
