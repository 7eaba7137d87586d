package vet

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
)

// Mirrored code runs beside the step, on every peer. It may sleep, start goroutines and
// keep pools, and its batches are sorted, so most rules would report safe code there. The
// checker finds its real faults by running it, but not its floats: those are found here.

// mirroredRoots returns the package's jobs, and the systems and parts of state trees that
// it does not make owned.
func (u *unit) mirroredRoots() (roots []*node) {
	add := func(name string, code ast.Expr) {
		hook := u.newNode(name)
		u.linkCode(hook, code)
		roots = append(roots, hook)
	}
	// There is no telling which system an assignment is to, so one puts every default in doubt.
	byDefault := !u.assignsMode()
	for n := range u.syntax() {
		switch n := n.(type) {
		case *ast.CallExpr:
			if f, operands := u.operands(n); f != nil && keyOf(f) == module+"harvester.DefineJob" {
				add(qualified(f), operands[len(operands)-1])
			}
		case *ast.CompositeLit:
			if !is(pointee(u.info.TypeOf(n)), "harvester", "System") {
				continue
			}
			if run, mode := field(n, "Run"), field(n, "Mode"); run != nil && (mode == nil && byDefault || u.isMirrored(mode)) {
				add("harvester.System", run)
			}
		}
	}
	for _, n := range u.nodes {
		if n.treePart && byDefault {
			roots = append(roots, n)
		}
	}
	return roots
}

func (u *unit) assignsMode() bool {
	for n := range u.syntax() {
		assignment, ok := n.(*ast.AssignStmt)
		if !ok {
			continue
		}
		for i, target := range assignment.Lhs {
			v, ok := u.objectOf(target).(*types.Var)
			if ok && v.IsField() && keyOf(v) == module+"harvester.Mode" && !u.isMirrored(nth(assignment.Rhs, i, len(assignment.Lhs)).value) {
				return true
			}
		}
	}
	return false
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
