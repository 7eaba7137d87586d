package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// store is a change to a variable, or to memory that is reached through it.
type store struct {
	to      *types.Var
	through bool
}

func isGlobal(v *types.Var) bool { return v.Pkg() != nil && v.Parent() == v.Pkg().Scope() }

// stores returns what one statement or call changes.
func (u *unit) stores(n ast.Node) (all []store) {
	add := func(e ast.Expr, through bool) {
		if s := u.resolve(e, through); s.to != nil {
			all = append(all, s)
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			add(target, false)
		}
	case *ast.IncDecStmt:
		add(n.X, false)
	case *ast.RangeStmt:
		add(n.Key, false)
		add(n.Value, false)
	case *ast.SendStmt:
		add(n.Chan, true)
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			add(n.X, true)
		}
	case *ast.CallExpr:
		if name := u.builtin(n); listed("clear close copy delete", name) || name == "append" && reuses(n.Args[0]) {
			add(n.Args[0], true)
		}
		f, operands := u.operands(n)
		for _, i := range u.changesOf(f) {
			if i < len(operands) {
				add(operands[i], !u.addressed(f, i, operands[i]))
			}
		}
	}
	return all
}

// reuses reports whether e is like s[:0], so that appending to it overwrites s.
func reuses(e ast.Expr) bool {
	slice, ok := ast.Unparen(e).(*ast.SliceExpr)
	return ok && slice.High != nil && !slice.Slice3
}

// addressed reports whether a call takes the address of its receiver without saying so.
func (u *unit) addressed(f *types.Func, i int, operand ast.Expr) bool {
	r := f.Signature().Recv()
	return i == 0 && r != nil && refers(r.Type()) && !refers(u.info.TypeOf(operand))
}

func refers(t types.Type) bool {
	return t != nil && (types.IsInterface(t) || mayBe(t, func(t types.Type) bool {
		switch t.(type) {
		case *types.Pointer, *types.Slice, *types.Map:
			return true
		}
		return false
	}))
}

// resolve finds the variable behind a store to e, or through e.
func (u *unit) resolve(e ast.Expr, through bool) store {
	if v, ok := u.objectOf(e).(*types.Var); ok && !v.IsField() {
		if from, ok := u.onlySource(v); ok && through {
			return u.resolve(from.value, true)
		}
		return store{v, through}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return u.resolve(e.X, through || u.info.Selections[e] != nil && u.info.Selections[e].Indirect())
	case *ast.IndexExpr:
		return u.resolve(e.X, through || refers(u.info.TypeOf(e.X)))
	case *ast.SliceExpr:
		return u.resolve(e.X, refers(u.info.TypeOf(e.X)))
	case *ast.StarExpr:
		return u.resolve(e.X, true)
	case *ast.TypeAssertExpr:
		return u.resolve(e.X, through)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return u.resolve(e.X, false)
		}
	case *ast.CallExpr:
		if u.info.Types[e.Fun].IsType() && refers(u.info.TypeOf(e.Args[0])) {
			return u.resolve(e.Args[0], through)
		}
	}
	return store{}
}

// findChanges learns which parameters each function stores through, itself or by a call.
func (u *unit) findChanges() {
	for again := true; again; {
		again = false
		for n := range u.syntax() {
			for _, s := range u.stores(n) {
				p, ok := u.parameters[s.to]
				if ok && s.through && !slices.Contains(u.changes[p.of], p.index) && !u.allowed.cover(n.Pos()) {
					u.changes[p.of] = append(u.changes[p.of], p.index)
					again = true
				}
			}
		}
	}
}

func (u *unit) changesOf(f *types.Func) []int {
	switch {
	case f == nil:
		return nil
	case f.Pkg() == u.pass.Pkg:
		return u.changes[f]
	}
	return slices.Concat(libraryChanges(f), u.known.summaries[keyOf(f)].Changes)
}
