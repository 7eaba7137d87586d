package vet

import (
	"go/ast"
	"go/types"
	"iter"

	"golang.org/x/tools/go/types/typeutil"
)

// source is something that a variable or field is given, anywhere in the package.
type source struct {
	value   ast.Expr // nil if it is unknown
	element bool     // the variable is given a part of the value
}

// parameter is a place among a function's operands. A receiver is operand 0.
type parameter struct {
	of    *types.Func
	index int
}

func (u *unit) syntax() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for _, file := range u.pass.Files {
			for n := range ast.Preorder(file) {
				if !yield(n) {
					return
				}
			}
		}
	}
}

func (u *unit) findSources() {
	for n := range u.syntax() {
		switch n := n.(type) {
		case *ast.FuncDecl:
			f := u.info.Defs[n.Name].(*types.Func)
			for i, p := range parametersOf(f) {
				u.parameters[p] = parameter{f, i}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				u.assign(target, nth(n.Rhs, i, len(n.Lhs)))
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				u.assign(name, nth(n.Values, i, len(n.Names)))
			}
		case *ast.IncDecStmt:
			u.assign(n.X, source{})
		case *ast.RangeStmt:
			u.assign(n.Value, source{n.X, true})
		case *ast.CompositeLit:
			u.fill(n)
		case *ast.CallExpr:
			if f, operands := u.operands(n); f != nil && f.Pkg() == u.pass.Pkg {
				for i, all := 0, parametersOf(f); i < len(operands) && len(all) > 0; i++ {
					u.give(all[min(i, len(all)-1)], source{value: operands[i]})
				}
			}
		}
	}
}

func nth(values []ast.Expr, i, targets int) source {
	if len(values) == 0 {
		return source{}
	}
	return source{values[min(i, len(values)-1)], len(values) != targets}
}

func (u *unit) assign(target ast.Expr, from source) {
	if index, ok := target.(*ast.IndexExpr); ok && holdsCode(u.info.TypeOf(index.X)) {
		target = index.X
	}
	u.give(u.objectOf(target), from)
}

func (u *unit) give(to types.Object, from source) {
	if v, ok := to.(*types.Var); ok {
		u.sources[v.Origin()] = append(u.sources[v.Origin()], from)
	}
}

func (u *unit) fill(literal *ast.CompositeLit) {
	fields, ok := pointee(u.info.TypeOf(literal)).Underlying().(*types.Struct)
	if !ok {
		return
	}
	for i, e := range literal.Elts {
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			u.assign(pair.Key, source{value: pair.Value})
		} else {
			u.give(fields.Field(i), source{value: e})
		}
	}
}

// onlySource returns the value of a local variable that keeps the one it was declared
// with. That value lies before the variable's scope, so following it cannot loop.
func (u *unit) onlySource(obj types.Object) (source, bool) {
	v, ok := obj.(*types.Var)
	if !ok || v.Kind() != types.LocalVar || len(u.sources[v]) != 1 {
		return source{}, false
	}
	from := u.sources[v][0]
	if from.value == nil || v.Parent() == nil {
		return source{}, false
	}
	_, inScope := v.Parent().LookupParent(v.Name(), from.value.Pos())
	return from, inScope != v
}

// objectOf returns what a name or a selector stands for, or nil.
func (u *unit) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return u.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return u.info.Uses[e.Sel]
	}
	return nil
}

func (u *unit) builtin(call *ast.CallExpr) string {
	if b, ok := u.objectOf(call.Fun).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}

// operands returns the function that a call names, if any, and its receiver and arguments.
func (u *unit) operands(call *ast.CallExpr) (*types.Func, []ast.Expr) {
	f, ok := typeutil.Callee(u.info, call).(*types.Func)
	if !ok || f.Pkg() == nil {
		return nil, nil
	}
	if s, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && u.info.Selections[s] != nil && u.info.Selections[s].Kind() == types.MethodVal {
		return f.Origin(), append([]ast.Expr{s.X}, call.Args...)
	}
	return f.Origin(), call.Args
}

func parametersOf(f *types.Func) (all []*types.Var) {
	if r := f.Signature().Recv(); r != nil {
		all = append(all, r)
	}
	for p := range f.Signature().Params().Variables() {
		all = append(all, p)
	}
	return all
}
