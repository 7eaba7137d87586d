package vet

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// arithmetic finds the two traps of fixed point, in all of the package.
func (u *unit) arithmetic() (found []analysis.Diagnostic) {
	if strings.TrimSuffix(u.pass.Pkg.Path(), "_test") == module+"fixed" {
		return nil // raw steps are its subject
	}
	add := func(pos token.Pos, r rule, message string) {
		if message != "" && !u.allowed.cover(pos) {
			found = append(found, analysis.Diagnostic{Pos: pos, Category: string(r), Message: message})
		}
	}
	for _, file := range u.pass.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if e, ok := n.(ast.Expr); ok && u.isFixed(e) && u.untyped(e) {
				if constant.Sign(u.info.Types[e].Value) != 0 && !u.plainIn(stack[len(stack)-1], e) {
					add(e.Pos(), constants, u.bare(e, types.ExprString(e)))
				}
				return false
			}
			switch n := n.(type) {
			case *ast.BinaryExpr:
				if !u.wholeQuotient(n, stack) {
					add(n.OpPos, products, u.product(n.X, n.Op, n.Y))
				}
			case *ast.AssignStmt:
				add(n.TokPos, products, u.product(n.Lhs[0], n.Tok, n.Rhs[0]))
			case *ast.IncDecStmt:
				if u.isFixed(n.X) {
					add(n.TokPos, constants, u.bare(n.X, "1"))
				}
			}
			return true
		})
	}
	return found
}

func (u *unit) isFixed(e ast.Expr) bool { return is(u.info.TypeOf(e), "fixed", "Q32", "Q16") }

// untyped reports whether e is a constant that took its type from its surroundings.
// The type checker records only the type that it ended with.
func (u *unit) untyped(e ast.Expr) bool {
	if u.info.Types[e].Value == nil {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.UnaryExpr:
		return u.untyped(e.X)
	case *ast.BinaryExpr:
		return u.untyped(e.X) && (e.Op == token.SHL || e.Op == token.SHR || u.untyped(e.Y))
	case *ast.CallExpr:
		return listed("min max", u.builtin(e)) && !slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return !u.untyped(arg) })
	default:
		basic, ok := u.objectOf(e).Type().(*types.Basic)
		return ok && basic.Info()&types.IsUntyped != 0
	}
}

// plainIn reports whether a constant is right as a plain number: a factor, a mask,
// or the operand of a conversion.
func (u *unit) plainIn(parent ast.Node, e ast.Expr) bool {
	const operators = "* / & | ^ &^ << >>"
	plain := func(op string) bool { return slices.Contains(strings.Fields(operators), op) }
	switch parent := parent.(type) {
	case *ast.BinaryExpr:
		return plain(parent.Op.String())
	case *ast.AssignStmt:
		return plain(strings.TrimSuffix(parent.Tok.String(), "="))
	case *ast.CallExpr:
		return u.info.Types[parent.Fun].IsType() && parent.Args[0] == e
	}
	return false
}

func (u *unit) bare(typed ast.Expr, text string) string {
	factor := text
	if strings.Contains(text, " ") {
		factor = "(" + text + ")"
	}
	if is(u.info.TypeOf(typed), "fixed", "Q16") {
		return fmt.Sprintf("a bare %s counts steps of 2^-16: write %s*fixed.One16, or fixed.Q16(%[1]s) if steps are meant", text, factor)
	}
	return fmt.Sprintf("a bare %s counts steps of 2^-32: write fixed.Int(%[1]s) or %s*fixed.One, or fixed.Q32(%[1]s) if steps are meant", text, factor)
}

// product returns what is wrong with x op y, if anything.
func (u *unit) product(x ast.Expr, op token.Token, y ast.Expr) string {
	times, over := op == token.MUL || op == token.MUL_ASSIGN, op == token.QUO || op == token.QUO_ASSIGN
	if !times && !over || !u.isFixed(x) || !u.isFixed(y) || u.count(y) || times && u.count(x) {
		return ""
	}
	const format = "%s between two fixed-point values is wrong by a factor of fixed.One: write %s"
	method := "x.Div(y)"
	if times {
		method = "x.Mul(y)"
	}
	switch {
	case u.count(x):
		return "a plain number over a fixed-point value loses the scale: write fixed.Int(n).Div(y)"
	case op == token.MUL_ASSIGN, op == token.QUO_ASSIGN:
		method = "x = " + method
	}
	return fmt.Sprintf(format, op, method)
}

// wholeQuotient reports whether e is the x/y of int(x/y): how many times y goes into x.
func (u *unit) wholeQuotient(e *ast.BinaryExpr, stack []ast.Node) bool {
	to, ok := stack[len(stack)-1].(*ast.CallExpr)
	return ok && e.Op == token.QUO && !u.count(e.X) && u.info.Types[to.Fun].IsType() &&
		!u.isFixed(to) && !isFloat(u.info.TypeOf(to).Underlying())
}

// count reports whether e is a plain number that has a fixed-point type only because
// Go's operators want both sides alike: 2, or fixed.Q32(n) of an integer n.
func (u *unit) count(e ast.Expr) bool {
	if u.untyped(e) {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return e.Op != token.ARROW && u.count(e.X)
	case *ast.BinaryExpr:
		return u.count(e.X) && (e.Op == token.SHL || e.Op == token.SHR || u.count(e.Y))
	case *ast.CallExpr:
		return u.info.Types[e.Fun].IsType() && (!u.isFixed(e.Args[0]) || u.count(e.Args[0]))
	case *ast.Ident:
		from, ok := u.onlySource(u.info.Uses[e])
		return ok && !from.element && !u.untyped(from.value) && u.count(from.value)
	}
	return false
}
