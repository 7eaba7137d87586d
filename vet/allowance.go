package vet

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const directive = "//shadowtick:allow"

// allowances are the stretches of source that opt-out comments cover.
type allowances []stretch

type stretch struct{ from, to token.Pos }

func (a allowances) cover(pos token.Pos) bool {
	return slices.ContainsFunc(a, func(s stretch) bool { return s.from <= pos && pos < s.to })
}

// findAllowances also reports the comments that give no reason, which cover nothing.
func findAllowances(pass *analysis.Pass) (all allowances) {
	for _, file := range pass.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				words := strings.Fields(comment.Text)
				switch {
				case words[0] != directive:
				case len(words) == 1 || words[1] == "//":
					pass.Report(analysis.Diagnostic{Pos: comment.Pos(), Category: "allow",
						Message: "this opt-out gives no reason: write " + directive + " and then why the code is safe"})
				default:
					all = append(all, reach(pass.Fset.File(comment.Pos()), file, group, comment))
				}
			}
		}
	}
	return all
}

// reach returns the declaration that a comment documents, or else the code on its
// line, or else the line after its group.
func reach(lines *token.File, file *ast.File, group *ast.CommentGroup, comment *ast.Comment) stretch {
	for _, decl := range file.Decls {
		if docOf(decl) == group {
			return stretch{decl.Pos(), decl.End()}
		}
	}
	lineOf := func(pos token.Pos) int { return lines.PositionFor(pos, false).Line }
	own, last := lineOf(comment.Pos()), lineOf(group.End())+1
	for n := range ast.Preorder(file) {
		switch n.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if lineOf(n.Pos()) == own || lineOf(n.End()) == own {
				last = own
			}
		}
	}
	if last >= lines.LineCount() {
		return stretch{lines.LineStart(own), file.FileEnd}
	}
	return stretch{lines.LineStart(own), lines.LineStart(last + 1)}
}

func docOf(decl ast.Decl) *ast.CommentGroup {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return decl.Doc
	case *ast.GenDecl:
		return decl.Doc
	}
	return nil
}
