package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// tracer runs Go on symbols. A value is a *node, long, place, table or laneIndex.
type tracer struct {
	*packages.Package
	program
	bodies    map[types.Object]*ast.FuncDecl
	variables map[types.Object]place
	outside   []*object
	// mask has the lanes that the enclosing ifs let through, or is nil for all.
	mask *node
}

func (t *tracer) refuse(n ast.Node) string {
	return fmt.Sprintf("%v: cannot vectorise this %T", t.Fset.Position(n.Pos()), n)
}

func (t *tracer) inline(f *ast.FuncDecl, args []any) (results []any) {
	callers := t.variables
	t.variables = map[types.Object]place{}
	fields := f.Type.Params.List
	if f.Recv != nil {
		fields = append([]*ast.Field{f.Recv.List[0]}, fields...)
	}
	for _, field := range fields {
		for _, name := range field.Names {
			t.write(t.place(name), args[0])
			args = args[1:]
		}
	}
	for result := range t.TypesInfo.Defs[f.Name].(*types.Func).Signature().Results().Variables() {
		t.variables[result] = t.variable(result.Type())
	}
	for _, s := range f.Body.List {
		if last, ok := s.(*ast.ReturnStmt); ok {
			results = t.values(last.Results)
		} else {
			t.run(s)
		}
	}
	t.variables = callers
	return results
}

func (t *tracer) run(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.BlockStmt:
		for _, inner := range s.List {
			t.run(inner)
		}
	case *ast.ExprStmt:
		t.call(s.X.(*ast.CallExpr))
	case *ast.AssignStmt:
		for i, v := range t.values(s.Rhs) {
			if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
				v = t.binary(s.Tok-token.ADD_ASSIGN+token.ADD, t.value(s.Lhs[i]), v)
			}
			t.write(t.place(s.Lhs[i]), v)
		}
	case *ast.IfStmt:
		t.run(s.Init)
		outer, condition := t.mask, t.value(s.Cond).(*node)
		for _, branch := range []ast.Stmt{s.Body, s.Else} {
			if t.mask = condition; outer != nil {
				t.mask = t.op("VPAND", condition, outer)
			}
			t.run(branch)
			condition = t.not(condition)
		}
		t.mask = outer
	default:
		panic(t.refuse(s))
	}
}

func (t *tracer) values(list []ast.Expr) (values []any) {
	for _, e := range list {
		if _, many := t.TypesInfo.TypeOf(e).(*types.Tuple); many {
			return t.call(e.(*ast.CallExpr))
		}
		values = append(values, t.value(e))
	}
	return values
}

func (t *tracer) constant(e ast.Expr) int64 {
	n, _ := constant.Int64Val(constant.ToInt(t.TypesInfo.Types[e].Value))
	return n
}

func (t *tracer) value(e ast.Expr) any {
	if known := t.TypesInfo.Types[e]; known.Value != nil {
		if known.Type == types.Typ[types.Int64] {
			return long{even: t.quads(uint64(t.constant(e))), odd: t.quads(uint64(t.constant(e)))}
		}
		return t.words(t.constant(e))
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return t.call(e)[0]
	case *ast.CompositeLit:
		p := t.variable(t.TypesInfo.TypeOf(e))
		for i, v := range t.values(e.Elts) {
			t.write(t.parts(p)[i], v)
		}
		return p
	case *ast.UnaryExpr:
		switch e.Op {
		case token.AND:
			return t.place(e.X)
		case token.NOT:
			return t.not(t.value(e.X).(*node))
		case token.SUB:
			return t.binary(e.Op, t.words(0), t.value(e.X))
		}
	case *ast.BinaryExpr:
		left := t.value(e.X)
		if v, ok := left.(long); ok && e.Op == token.SHR {
			return long{v.even, v.odd, v.shift + t.constant(e.Y)}
		}
		return t.binary(e.Op, left, t.value(e.Y))
	}
	return t.read(t.place(e))
}

func (t *tracer) place(e ast.Expr) place {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if defined := t.TypesInfo.Defs[e]; defined != nil {
			t.variables[defined] = t.variable(defined.Type())
		}
		if p, ok := t.variables[t.TypesInfo.ObjectOf(e)]; ok {
			return p
		}
	case *ast.SelectorExpr:
		return t.follow(e.X, t.TypesInfo.Selections[e].Index())
	case *ast.IndexExpr:
		p := t.follow(e.X, nil)
		if from, ok := p.values[p.offset].(table); ok {
			return t.gather(from, t.place(e.Index))
		}
		if t.TypesInfo.Types[e.Index].Value != nil {
			return t.parts(p)[t.constant(e.Index)]
		}
		if p.base != "" && t.value(e.Index) == (laneIndex{}) {
			return t.parts(p)[0]
		}
	case *ast.CallExpr, *ast.CompositeLit:
		return t.value(e).(place)
	}
	panic(t.refuse(e))
}

// follow goes from a struct, or a pointer to one, down a path of fields.
func (t *tracer) follow(e ast.Expr, path []int) place {
	p := t.place(e)
	if _, ok := p.kind.(*types.Pointer); ok {
		p = t.read(p).(place)
	}
	for _, field := range path {
		p = t.parts(p)[field]
	}
	return p
}

func (t *tracer) call(e *ast.CallExpr) []any {
	args := t.values(e.Args)
	if to := t.TypesInfo.Types[e.Fun]; to.IsType() && to.Type == types.Typ[types.Int32] {
		return []any{t.narrow(args[0].(long))}
	}
	callee := typeutil.Callee(t.TypesInfo, e)
	if method, ok := e.Fun.(*ast.SelectorExpr); ok {
		path := t.TypesInfo.Selections[method].Index()
		return t.inline(t.bodies[callee], append([]any{t.follow(method.X, path[:len(path)-1])}, args...))
	}
	result := args[0]
	switch callee.Name() {
	case "min":
		for _, arg := range args[1:] {
			result = t.least(result, arg)
		}
	case "max":
		for _, arg := range args[1:] {
			result = t.either("VPMAXSD", result.(*node), arg.(*node))
		}
	case "abs":
		result = t.emit("VPABSD {m0}, {d}", result.(*node))
	case "mul":
		result = t.mul(args[0].(*node), args[1].(*node))
	case "bitLen":
		result = t.bitLen(result.(*node))
	case "ratio":
		result = t.ratio(args[0].(*node), args[1].(*node))
	case "hypot":
		result = t.hypot(args[0].(*node), args[1].(*node))
	default:
		return t.inline(t.bodies[callee], args)
	}
	return []any{result}
}
