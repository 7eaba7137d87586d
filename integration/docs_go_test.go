package integration_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/shadowtick/shadowtick/internal/manual"
)

// The Go blocks of a page are checked as one package. A block holds declarations, which the
// whole page shares, statements, which become a function that returns an error, or both.
// It needs no imports, and may leave a variable unused. A block that has a package clause is
// instead a program of its own, with no such help.
//
// What a page takes for granted is declared in its prelude, a file in this folder.
const preludes = "integration/testdata/manual/"

// preludeOf gives cues.go for docs/cues.md, and fixed-doc.go for fixed/doc.go.
func preludeOf(page string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(page, "docs/"), path.Ext(page))
	return preludes + strings.ReplaceAll(name, "/", "-") + ".go"
}

func isPublic(p *types.Package) bool {
	return strings.HasPrefix(p.Path(), module) && p.Name() != "main" && !strings.Contains(p.Path()+"/", "/internal/")
}

// shelf holds what a user can import: our public packages, and the standard ones that we use.
type shelf struct{ byPath, byName map[string]*types.Package }

func newShelf(t *testing.T) shelf {
	s := shelf{map[string]*types.Package{}, map[string]*types.Package{}}
	for _, p := range typedModule(t) {
		for _, q := range append(p.Types.Imports(), p.Types) {
			if isPublic(q) || !strings.Contains(q.Path(), ".") {
				s.byPath[q.Path()] = q
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.byPath)) { // so rand is math/rand/v2
		if p := s.byPath[path]; s.byName[p.Name()] == nil || !isPublic(s.byName[p.Name()]) {
			s.byName[p.Name()] = p
		}
	}
	return s
}

func (s shelf) Import(path string) (*types.Package, error) {
	if p := s.byPath[path]; p != nil {
		return p, nil
	}
	return nil, errors.New("it is neither public nor a standard package that the module imports")
}

var declaration = regexp.MustCompile(`^(import|type|const|func \w|func \([^)]*\) \w+\()`)

// sources returns a block as two files, of declarations and of statements, with the page's line
// numbers. A var is a declaration until the first statement.
func sources(block manual.Code) []string {
	lines := strings.SplitAfter(block.Text, "\n")
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(block.Text))
	s.Init(file, []byte(block.Text), nil, 0)
	var declarations, statements string
	for depth, from := 0, -1; ; {
		pos, kind, literal := s.Scan()
		if from < 0 && kind == token.EOF {
			break
		} else if from < 0 {
			from = file.Line(pos) - 1
		}
		switch kind {
		case token.LPAREN, token.LBRACE, token.LBRACK:
			depth++
		case token.RPAREN, token.RBRACE, token.RBRACK:
			depth--
		}
		if kind != token.EOF && (kind != token.SEMICOLON || literal != "\n" || depth != 0) {
			continue
		}
		first := strings.TrimSpace(lines[from])
		text := fmt.Sprintf("//line /%s:%d\n%s", block.Path, block.Line+from, strings.Join(lines[from:file.Line(pos)], ""))
		if declaration.MatchString(first) || strings.HasPrefix(first, "var ") && statements == "" {
			declarations += text
		} else {
			statements += text
		}
		from = -1
	}
	return []string{"package manual\n" + declarations, "package manual\nfunc _() error {\n" + statements + "return nil }"}
}

// looksLikeGo reports whether a block parses, and is more than a list of words.
func looksLikeGo(block manual.Code) bool {
	for _, source := range sources(block) {
		if _, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution); err != nil {
			return false
		}
	}
	return strings.ContainsAny(block.Text, "(={")
}

// inferImports imports each package on the shelf whose name stands before a dot, unless the name is taken.
func (s shelf) inferImports(files []*ast.File) {
	declared := map[string]bool{}
	for _, file := range files {
		for name := range file.Scope.Objects {
			declared[name] = true
		}
	}
	for _, file := range files {
		taken, imports := maps.Clone(declared), &ast.GenDecl{Tok: token.IMPORT}
		for _, spec := range file.Imports {
			taken[path.Base(strings.Trim(spec.Path.Value, `"`))] = true
		}
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if name, ok := selector.X.(*ast.Ident); ok && !taken[name.Name] && s.byName[name.Name] != nil {
					taken[name.Name] = true
					quoted := fmt.Sprintf("%q", s.byName[name.Name].Path())
					imports.Specs = append(imports.Specs, &ast.ImportSpec{Path: &ast.BasicLit{ValuePos: name.Pos(), Kind: token.STRING, Value: quoted}})
				}
			}
		}
		if imports.Specs != nil {
			file.Decls = slices.Insert(file.Decls, 0, ast.Decl(imports))
		}
	}
}

var unused = regexp.MustCompile(`declared and not used|imported and not used`)

// compile type-checks one package, of fragments or else of a whole program.
func (s shelf) compile(sources []string, fragments bool) (scope *types.Scope, faults []string) {
	positions := token.NewFileSet()
	add := func(at token.Position, message string) {
		faults = append(faults, fmt.Sprintf("%s:%d: %s", strings.TrimPrefix(strings.ReplaceAll(at.Filename, `\`, "/"), "/"), at.Line, message))
	}
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(positions, "", source, 0)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			add(list[0].Pos, list[0].Msg)
		} else {
			files = append(files, file)
		}
	}
	if fragments {
		s.inferImports(files)
	}
	config := types.Config{Importer: s, Error: func(err error) {
		if e, _ := errors.AsType[types.Error](err); !fragments || !unused.MatchString(e.Msg) {
			add(positions.Position(e.Pos), e.Msg)
		}
	}}
	checked, _ := config.Check("manual", positions, files, nil) // Error has seen them all
	return checked.Scope(), faults
}

var packageClause = regexp.MustCompile(`(?m)^package \w+$`)

// check returns the names that a page and its prelude declare, and what is wrong with its Go.
func (s shelf) check(page manual.Page) (*types.Scope, []string) {
	var all, faults []string
	prelude := preludeOf(page.Path)
	if text, err := os.ReadFile("../" + prelude); err == nil {
		all = append(all, fmt.Sprintf("//line /%s:1\n%s", prelude, text))
	}
	for _, block := range page.In("go") {
		if packageClause.MatchString(block.Text) {
			_, found := s.compile([]string{fmt.Sprintf("//line /%s\n%s", block.Place(), block.Text)}, false)
			faults = append(faults, found...)
		} else {
			all = append(all, sources(block)...)
		}
	}
	scope, found := s.compile(all, true)
	for _, f := range found {
		if _, name, ok := strings.Cut(f, "undefined: "); ok && !strings.Contains(name, ".") {
			f += " (if the page takes it for granted, declare it in " + prelude + ")"
		}
		faults = append(faults, f)
	}
	return scope, faults
}

// commentPages returns, for each file of a public package, the Go that is indented in its comments.
func commentPages(loaded []*packages.Package) (pages []manual.Page) {
	for _, p := range loaded {
		for _, file := range p.Syntax {
			page := manual.Page{Path: fileOf(p, file)}
			for _, group := range file.Comments {
				for _, block := range indented(p, group) {
					if block.Path = page.Path; isPublic(p.Types) && looksLikeGo(block) {
						page.Blocks = append(page.Blocks, block)
					}
				}
			}
			if page.Blocks != nil {
				pages = append(pages, page)
			}
		}
	}
	return pages
}

func fileOf(p *packages.Package, file *ast.File) string {
	return strings.TrimPrefix(p.PkgPath, module) + "/" + filepath.Base(p.Fset.Position(file.Package).Filename)
}

func indented(p *packages.Package, group *ast.CommentGroup) (blocks []manual.Code) {
	open := false
	for _, comment := range group.List {
		line, ok := strings.CutPrefix(comment.Text, "//\t")
		if ok && !open {
			blocks = append(blocks, manual.Code{Line: p.Fset.Position(comment.Pos()).Line, Language: "go"})
		}
		if open = ok; open {
			blocks[len(blocks)-1].Text += line + "\n"
		}
	}
	return blocks
}

func TestGoInTheManualAndInCommentsCompiles(t *testing.T) {
	s := newShelf(t)
	used := map[string]bool{}
	for _, page := range append(manual.Pages(t, ".."), commentPages(typedModule(t))...) {
		_, faults := s.check(page)
		report(t, faults)
		used[preludeOf(page.Path)] = true
	}
	files, err := os.ReadDir("../" + preludes)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if !used[preludes+file.Name()] {
			t.Errorf("%s%s is the prelude of no page", preludes, file.Name())
		}
	}
}

func TestAWrongSnippetIsCaught(t *testing.T) {
	s := newShelf(t)
	for snippet, want := range map[string]string{
		"half := fixed.Half":                          "",
		"fixed.Gone()":                                "a.md:7: undefined: fixed.Gone",
		"\n// why\nspeed.Gone()":                      "a.md:9: speed.Gone undefined",
		"fixed.Int(\n\t1,\n\t2)":                      "a.md:9: too many arguments",
		"x := 1\nfunc f() string { return 1 }":        "a.md:8: cannot use 1",
		"x := 1\nvar y string = x":                    "a.md:8: cannot use x",
		"_ = sim.Config{Gone: 1}":                     "a.md:7: unknown field Gone",
		"_ = hero":                                    "a.md:7: undefined: hero",
		"_ = store.Raw{}":                             "a.md:7: undefined: store",
		"if true { ... }":                             "a.md:7: expected statement",
		"if true {":                                   "a.md:8: expected",
		"x := 1 +":                                    "a.md:8: expected operand",
		"package main\nfunc main() { fmt.Println() }": "a.md:8: undefined: fmt",
		"package main\nimport \"fmt\"\nvar _ = fmt.Print": "",
	} {
		_, faults := s.check(madeUp("a.md", "'''go\nvar speed = fixed.One\n'''\nIt goes on.\n\n'''go\n"+snippet+"\n'''\n"))
		t.Run(snippet, func(t *testing.T) {
			expectFaults(t, faults, slices.DeleteFunc([]string{want}, func(s string) bool { return s == "" })...)
		})
	}
}
