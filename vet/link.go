package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// link notes that a node uses a function or variable. One of another package brings
// its hazards to the place of use.
func (u *unit) link(n *node, pos token.Pos, obj types.Object, call bool) {
	v, isVar := obj.(*types.Var)
	switch {
	case obj.Pkg() == nil:
	case obj.Pkg() == u.pass.Pkg:
		n.edges = append(n.edges, edge{pos, u.nodeOf(obj), call})
	case !u.known.followed[obj.Pkg().Path()]:
		if h, ok := libraryHazard(obj); ok && (!isVar || isGlobal(v)) {
			n.sites = append(n.sites, site{pos, h})
		}
	case isVar && v.IsField():
		n.edges = append(n.edges, edge{pos, u.nodeOf(obj), call})
	default:
		for _, h := range u.known.summaries[keyOf(obj)].Hazards {
			n.sites = append(n.sites, site{pos, h})
		}
	}
}

// holdsCode reports whether a type is a function, or a collection of functions.
func holdsCode(t types.Type) bool {
	for range maxNesting {
		switch under := t.Underlying().(type) {
		case *types.Signature:
			return true
		case interface{ Elem() types.Type }:
			t = under.Elem()
		default:
			return false
		}
	}
	return false
}

// maxNesting bounds the search of a type such as "type tree []tree".
const maxNesting = 8

// linkSources links a variable or field to all the code that it is ever given.
func (u *unit) linkSources(n *node, v *types.Var) {
	for _, from := range u.sources[v] {
		if from.value != nil {
			u.linkCode(n, from.value)
		}
	}
}

// linkCode links a node to the functions in an expression, and to what may hold one.
func (u *unit) linkCode(n *node, e ast.Expr) {
	ast.PreorderStack(e, nil, func(at ast.Node, stack []ast.Node) bool {
		switch at := at.(type) {
		case *ast.FuncLit:
			n.edges = append(n.edges, edge{pos: at.Pos(), to: u.literal(at)})
			return false
		case *ast.Ident:
			switch obj := u.info.Uses[at].(type) {
			case *types.Func:
				if !u.sortedAtOnce(obj, called(at, stack)) {
					u.linkMethod(n, at.Pos(), obj, u.receiverOf(at, stack), false)
				}
			case *types.Var:
				if holdsCode(obj.Type()) {
					u.link(n, at.Pos(), obj.Origin(), false)
				}
			}
		}
		return true
	})
}

// receiverOf returns the type that a method is selected from, or nil.
func (u *unit) receiverOf(id *ast.Ident, stack []ast.Node) types.Type {
	if len(stack) > 0 {
		if s, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && s.Sel == id && u.info.Selections[s] != nil {
			return u.info.Selections[s].Recv()
		}
	}
	return nil
}

// linkMethod is link for a function that may be the method of an interface.
func (u *unit) linkMethod(n *node, pos token.Pos, f *types.Func, receiver types.Type, call bool) {
	r := f.Signature().Recv()
	if r == nil || !types.IsInterface(r.Type()) {
		u.link(n, pos, f.Origin(), call)
		return
	}
	if _, generic := types.Unalias(receiver).(*types.TypeParam); generic || f.Pkg() == nil {
		return // each instantiation answers for its own types; and Error only makes text
	}
	if receiver == nil || !types.IsInterface(receiver) {
		receiver = r.Type()
	}
	if f.Pkg() != u.pass.Pkg {
		u.link(n, pos, f.Origin(), call)
	}
	u.linkImplementations(n, pos, f, receiver)
}

func (u *unit) linkImplementations(n *node, pos token.Pos, f *types.Func, face types.Type) {
	for _, t := range u.named {
		// Too many strangers implement the standard library's interfaces.
		if (t.Obj().Pkg() == u.pass.Pkg || u.known.followed[f.Pkg().Path()]) && implements(t, face) {
			u.link(n, pos, methodOf(t, f).Origin(), false)
		}
	}
}

// namedTypes lists the package's concrete types, and those that its imports export.
func (u *unit) namedTypes() (all []*types.Named) {
	add := func(obj types.Object) {
		if name, ok := obj.(*types.TypeName); ok && !name.IsAlias() {
			if t, ok := name.Type().(*types.Named); ok && !types.IsInterface(t) {
				all = append(all, t)
			}
		}
	}
	for n := range u.syntax() {
		if spec, ok := n.(*ast.TypeSpec); ok {
			add(u.info.Defs[spec.Name])
		}
	}
	for _, p := range u.pass.Pkg.Imports() {
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) && u.known.followed[p.Path()] {
				add(p.Scope().Lookup(name))
			}
		}
	}
	return all
}

func methodOf(t types.Type, like *types.Func) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, true, like.Pkg(), like.Name())
	f, _ := found.(*types.Func)
	return f
}

// implements goes by the methods' names alone if either type is generic.
func implements(t *types.Named, face types.Type) bool {
	named, ok := types.Unalias(face).(*types.Named)
	generic := t.TypeParams().Len() > 0 || ok && named.TypeParams().Len() > 0
	for want := range face.Underlying().(*types.Interface).Methods() {
		if got := methodOf(t, want); got == nil || !generic && !types.Identical(got.Type(), want.Type()) {
			return false
		}
	}
	return true
}

// linkAs links the methods of t that an interface or a constraint asks for.
func (u *unit) linkAs(n *node, pos token.Pos, t, face types.Type) {
	methods, ok := face.Underlying().(*types.Interface)
	if !ok || t == nil || types.IsInterface(t) {
		return
	}
	for want := range methods.Methods() {
		if got := methodOf(t, want); got != nil {
			u.linkMethod(n, pos, got, nil, false)
		}
	}
}

// linkArguments covers what another package, such as sort, calls back through an
// interface whose implementation it cannot see.
func (u *unit) linkArguments(n *node, call *ast.CallExpr) {
	f, operands := u.operands(call)
	if f == nil || f.Pkg() == u.pass.Pkg {
		return
	}
	all := parametersOf(f)
	for i, operand := range operands {
		want := all[min(i, len(all)-1)].Type()
		if rest, ok := want.(*types.Slice); ok && f.Signature().Variadic() && i >= len(all)-1 {
			want = rest.Elem()
		}
		if t := u.info.TypeOf(operand); u.declaredByGame(t) {
			u.linkAs(n, operand.Pos(), t, want)
		}
	}
}

func (u *unit) declaredByGame(t types.Type) bool {
	named, ok := types.Unalias(pointee(t)).(*types.Named)
	return ok && named.Obj().Pkg() != nil && u.known.followed[named.Obj().Pkg().Path()]
}

func (u *unit) linkTypeArguments(n *node, id *ast.Ident, generic types.Object) {
	instance, ok := u.info.Instances[id]
	declared, isGeneric := generic.Type().(interface{ TypeParams() *types.TypeParamList })
	if !ok || !isGeneric {
		return
	}
	defines := trusted(generic.Pkg().Path()) && strings.HasPrefix(generic.Name(), "Define")
	for i, t := range slices.Collect(instance.TypeArgs.Types()) {
		if !defines {
			u.linkAs(n, id.Pos(), t, declared.TypeParams().At(i).Constraint())
			continue
		}
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, "Check")
		if check, ok := found.(*types.Func); ok && i == 0 {
			hook := u.newNode(qualified(generic))
			hook.root = true
			u.link(hook, id.Pos(), check.Origin(), false)
		}
	}
}
