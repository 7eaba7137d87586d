package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// node is code that simulation code may come to: a function, a literal, what gives a
// package variable its first value, or the functions that a variable or interface may hold.
type node struct {
	name   string
	object types.Object // nil for a literal
	root   bool
	system bool // it takes a harvester.Window, which no step can give it
	early  bool // it runs only while the package is initialised
	sites  []site
	edges  []edge
	writes []write
}

type site struct {
	pos token.Pos
	hazard
}

type edge struct {
	pos  token.Pos
	to   *node
	call bool // as against a use as a value
}

func (u *unit) newNode(name string) *node {
	n := &node{name: name}
	u.nodes = append(u.nodes, n)
	return n
}

func (n *node) classify(f *types.Signature) {
	n.root = takes(f, "ticklite", "View", "Writer") || n.object != nil && n.object.Name() == "Check" && takes(f, "internal/state", "Site")
	n.system = !n.root && takes(f, "harvester", "Window")
}

// nodeOf returns the node of a function or variable, which its declaration fills in.
func (u *unit) nodeOf(obj types.Object) *node {
	if n := u.byObject[obj]; n != nil {
		return n
	}
	n := u.newNode(nameOf(obj))
	n.object, u.byObject[obj] = obj, n
	switch obj := obj.(type) {
	case *types.Func:
		n.classify(obj.Signature())
	case *types.Var:
		if holdsCode(obj.Type()) {
			u.linkSources(n, obj)
		}
	}
	return n
}

func (u *unit) literal(f *ast.FuncLit) *node {
	if u.literals[f] == nil {
		u.literals[f] = u.newNode("func")
		u.literals[f].classify(u.info.TypeOf(f).(*types.Signature))
	}
	return u.literals[f]
}

func (u *unit) buildGraph() {
	u.named = u.namedTypes()
	for _, file := range u.pass.Files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if n := u.nodeOf(u.info.Defs[decl.Name]); decl.Body != nil {
					n.early = decl.Recv == nil && decl.Name.Name == "init"
					u.walk(n, decl.Body, token.NoPos)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
						u.declare(spec)
					}
				}
			}
		}
	}
}

func (u *unit) declare(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		n := u.nodeOf(u.info.Defs[name])
		n.early = true
		if i < len(spec.Values) {
			u.walk(n, spec.Values[i], token.NoPos)
		} else if len(spec.Values) > 0 {
			n.edges = append(n.edges, edge{pos: name.Pos(), to: u.nodeOf(u.info.Defs[spec.Names[0]])})
		}
	}
}

// walk fills in a node from its code. rootStart is where the enclosing root begins,
// if that is a literal.
func (u *unit) walk(n *node, code ast.Node, rootStart token.Pos) {
	ast.PreorderStack(code, nil, func(at ast.Node, stack []ast.Node) bool {
		for _, s := range u.stores(at) {
			if isGlobal(s.to) {
				n.writes = append(n.writes, write{at.Pos(), s.to})
			}
		}
		if h, ok := u.hazardOf(at); ok {
			n.sites = append(n.sites, site{at.Pos(), h})
		}
		switch at := at.(type) {
		case *ast.GenDecl:
			return at.Tok == token.VAR
		case *ast.FuncLit:
			inner, start := u.literal(at), rootStart
			if inner.root {
				start = at.Pos()
			}
			if inner.name = n.name + ".func"; n.object == nil {
				inner.name = n.name
			}
			n.edges = append(n.edges, edge{at.Pos(), inner, called(at, stack) != nil})
			u.walk(inner, at.Body, start)
			return false
		case *ast.CallExpr:
			u.linkArguments(n, at)
		case *ast.Ident:
			u.use(n, at, stack, rootStart)
		}
		e, ok := at.(ast.Expr)
		return !ok || u.info.Types[e].Value == nil // the compiler folds a constant exactly
	})
}

// called returns the stack up to the call whose function is e, or nil if there is none.
func called(e ast.Node, stack []ast.Node) []ast.Node {
	for i, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.CallExpr:
			if parent.Fun == e {
				return stack[:i+1]
			}
			return nil
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
			e = parent
		default:
			return nil
		}
	}
	return nil
}

func (u *unit) use(n *node, id *ast.Ident, stack []ast.Node, rootStart token.Pos) {
	switch obj := u.info.Uses[id].(type) {
	case *types.Func:
		call := called(id, stack)
		if !u.sortedAtOnce(obj, call) {
			u.linkMethod(n, id.Pos(), obj, u.receiverOf(id, stack), call != nil)
		}
		u.linkTypeArguments(n, id, obj)
	case *types.TypeName:
		u.linkTypeArguments(n, id, obj)
	case *types.Var:
		_, isParameter := u.parameters[obj]
		switch {
		case isGlobal(obj):
			u.read(n, id.Pos(), obj)
			u.link(n, id.Pos(), obj, false)
		case isParameter && obj.Pos() > rootStart:
			// Each caller answers for the functions that it passes.
		case holdsCode(obj.Type()) && !isKey(id, stack):
			u.link(n, id.Pos(), obj.Origin(), false)
		}
	}
}

func isKey(id *ast.Ident, stack []ast.Node) bool {
	if len(stack) == 0 {
		return false
	}
	pair, ok := stack[len(stack)-1].(*ast.KeyValueExpr)
	return ok && pair.Key == id
}

// sortedAtOnce reports whether a call is the inner one of slices.Sorted(maps.Keys(m)).
// SortedFunc does not count: it leaves ties in the map's order.
func (u *unit) sortedAtOnce(f types.Object, call []ast.Node) bool {
	if len(call) < 2 || f.Pkg() == nil || f.Pkg().Path() != "maps" {
		return false
	}
	outer, ok := call[len(call)-2].(*ast.CallExpr)
	if !ok {
		return false
	}
	sorter, _ := u.operands(outer)
	return sorter != nil && keyOf(sorter) == "slices.Sorted"
}
