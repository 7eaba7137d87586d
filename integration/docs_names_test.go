package integration_test

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/shadowtick/shadowtick/internal/manual"
)

var (
	// foreignPages are about other languages or the standard library, so only what starts with a package of ours is checked.
	foreignPages = strings.Fields("docs/bindings.md docs/vet.md clients/README.md")
	// innerPages describe internal packages, and may use their names.
	innerPages = strings.Fields("docs/architecture.md docs/compatibility.md docs/wire.md CONTRIBUTING.md")
	// otherWords look like exported names, and are not Go.
	otherWords = strings.Fields("Enter Esc FreeLibrary Infinity NaN Released Total")
)

// index holds the exported names of some packages.
type index struct {
	packages map[string][]*types.Package
	types    map[string][]types.Object // and fields, as a name may start at either
	words    map[string]bool           // every name, with those of fields and methods
}

func newIndex(loaded []*packages.Package, include func(*types.Package) bool) index {
	x := index{map[string][]*types.Package{}, map[string][]types.Object{}, map[string]bool{}}
	seen := map[types.Type]bool{}
	for _, p := range loaded {
		if !include(p.Types) {
			continue
		}
		x.packages[p.Name] = append(x.packages[p.Name], p.Types)
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				x.words[name] = true
				x.addMembers(object.Type(), seen)
				if _, ok := object.(*types.TypeName); ok {
					x.types[name] = append(x.types[name], object)
				}
			}
		}
	}
	return x
}

func (x index) addMembers(of types.Type, seen map[types.Type]bool) {
	if seen[of] {
		return
	}
	seen[of] = true
	for _, receiver := range []types.Type{of, types.NewPointer(of)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			x.words[method.Obj().Name()] = true
		}
	}
	if structure, ok := of.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() {
				x.words[field.Name()] = true
				x.types[field.Name()] = append(x.types[field.Name()], field)
			}
			if field.Exported() || field.Embedded() {
				x.addMembers(field.Type(), seen)
			}
		}
	}
}

// leads reports whether each name is in the package, or is a field or method of the type, before it.
func leads(from types.Object, names []string) bool {
	if from == nil || len(names) == 0 {
		return from != nil
	}
	if p, ok := from.(*types.PkgName); ok {
		return leads(p.Imported().Scope().Lookup(names[0]), names[1:])
	}
	of := from.Type()
	if list, ok := of.Underlying().(*types.Slice); ok && leads(types.NewVar(0, nil, "", list.Elem()), names) {
		return true
	}
	if f, ok := of.(*types.Signature); ok && f.Results().Len() > 0 {
		of = f.Results().At(0).Type()
	}
	member, _, _ := types.LookupFieldOrMethod(of, true, nil, names[0])
	return leads(member, names[1:])
}

func (x index) roots(name string) []types.Object {
	roots := slices.Clone(x.types[name])
	for _, p := range x.packages[name] {
		roots = append(roots, types.NewPkgName(0, nil, name, p))
	}
	return roots
}

// has reports whether a dotted name exists. One that starts with a package, a type or a page's own
// handle is followed part by part. A variable such as w has several types on one page, and a lone
// name has none, so there it is enough that something is so called.
func (x index) has(names []string, own *types.Scope) bool {
	roots := x.roots(names[0])
	exact := len(names) > 1 && (roots != nil || token.IsExported(names[0]))
	if slices.ContainsFunc(append(roots, own.Lookup(names[0])), func(root types.Object) bool { return leads(root, names[1:]) }) {
		return true
	}
	return !exact && !slices.ContainsFunc(names, func(name string) bool { return token.IsExported(name) && !x.words[name] })
}

var (
	dotted = regexp.MustCompile(`[\w/-]*(\.[A-Z]\w*)+`)
	lone   = regexp.MustCompile(`^\*?([A-Z]\w*[a-z]\w*)($|[({[:]| [=<>])`)
	quoted = regexp.MustCompile(`"[^"]*"`)
)

// namesIn returns the exported names in a span, each cut at its dots. That of a call's result starts with "".
func namesIn(span string) (found [][]string) {
	span = quoted.ReplaceAllString(span, "")
	if match := lone.FindStringSubmatch(span); match != nil {
		found = append(found, match[1:2])
	}
	for _, name := range dotted.FindAllString(span, -1) {
		found = append(found, strings.Split(name[strings.LastIndexAny(name, "/-")+1:], "."))
	}
	return found
}

func staleNames(s shelf, public, all index, page manual.Page) (faults []string) {
	own, _ := s.check(page)
	for _, span := range page.Spans() {
		for _, names := range namesIn(span.Text) {
			x, ours := public, public.packages[names[0]] != nil
			switch standard := s.byName[names[0]]; {
			case !ours && slices.Contains(foreignPages, page.Path), slices.Contains(otherWords, names[0]):
				continue
			case !ours && standard != nil && leads(types.NewPkgName(0, nil, "", standard), names[1:]):
				continue
			case slices.Contains(innerPages, page.Path), !ours && all.packages[names[0]] != nil && own.Lookup(names[0]) == nil:
				x = all
			}
			if !x.has(names, own) {
				faults = append(faults, fault(span, "%s is not in the API, nor in %s", strings.Join(names, "."), preludeOf(page.Path)))
			}
		}
	}
	return faults
}

func indexes(t *testing.T) (public, all index) {
	public = newIndex(typedModule(t), isPublic)
	all = newIndex(typedModule(t), func(p *types.Package) bool { return p.Name() != "main" })
	return public, all
}

func TestNamesInTheManualExist(t *testing.T) {
	s := newShelf(t)
	public, all := indexes(t)
	tests := regexp.MustCompile(`\nfunc ((?:Test|Benchmark|Fuzz|Example)\w*)\(`)
	for _, p := range typedModule(t) {
		for _, match := range tests.FindAllStringSubmatch(strings.Join(testFiles(t, p), ""), -1) {
			public.words[match[1]], all.words[match[1]] = true, true
		}
	}
	for _, page := range manual.Pages(t, "..") {
		report(t, staleNames(s, public, all, page))
	}
}

func TestAStaleNameIsCaught(t *testing.T) {
	public, all := indexes(t)
	page := madeUp("a.md", `'''go
var Speed = fixed.One
'''
'sim.Config.History', 'Sim.Step', '*sim.Sim', 'Speed.Mul(x)', 's.Step()', 'Step', 'io.EOF', 'scene.json', 'f("a.Gone")'
'sim.Gone'
'sim.Config.Step'
'Sim.History'
'Gone.Step'
'Speed.Step'
's.Step(fixed.Gone)'
'w.Physics().Gone'
'Gone(x)'`)
	expectFaults(t, staleNames(newShelf(t), public, all, page), "a.md:5: sim.Gone", "a.md:6: sim.Config.Step", "a.md:7: Sim.History",
		"a.md:8: Gone.Step", "a.md:9: Speed.Step", "a.md:10: fixed.Gone", "a.md:11: .Gone", "a.md:12: Gone")
}

var docLink = regexp.MustCompile(`(?:^|[ (])\[\*?([A-Z]\w*(?:\.[A-Z]\w*)?)\]`)

// staleComment returns what a comment wrongly names: by a [link], or after a package or a type of its own package.
func staleComment(public index, p *types.Package, text string) (stale []string) {
	for _, match := range docLink.FindAllStringSubmatch(text, -1) {
		if !leads(types.NewPkgName(0, nil, "", p), strings.Split(match[1], ".")) {
			stale = append(stale, match[1])
		}
	}
	for _, name := range dotted.FindAllString(text, -1) {
		names := strings.Split(name, ".")
		if placeholder := len(names[0]) == 1; !placeholder && public.roots(names[0]) != nil && !public.has(names, p.Scope()) {
			stale = append(stale, name)
		}
	}
	return slices.Compact(stale)
}

func TestNamesInPublicCommentsExist(t *testing.T) {
	public, _ := indexes(t)
	for _, p := range typedModule(t) {
		if !isPublic(p.Types) {
			continue
		}
		for _, file := range p.Syntax {
			for _, group := range file.Comments {
				for _, name := range staleComment(public, p.Types, group.Text()) {
					t.Errorf("%s:%d: there is no %s", fileOf(p, file), p.Fset.Position(group.Pos()).Line, name)
				}
			}
		}
	}
	got := staleComment(public, public.packages["sim"][0], "Call [New] or [Gone], then [Sim.Step] with fixed.One, fixed.Gone or Config.Gone.")
	expectFaults(t, got, "Gone", "fixed.Gone", "Config.Gone")
}

var cName = regexp.MustCompile(`\b(st_[a-z0-9_]*[a-z0-9]|ST_[A-Z0-9_]*[A-Z0-9])\b`)

func staleCNames(declared []string, page manual.Page) (faults []string) {
	for _, span := range page.Spans() {
		for _, used := range cName.FindAllString(span.Text, -1) {
			if !slices.Contains(declared, used) {
				faults = append(faults, fault(span, "the library has no %s", used))
			}
		}
	}
	return faults
}

func TestCNamesInTheManualExist(t *testing.T) {
	header := cName.FindAllString(read(t, "../include/shadowtick.h")+read(t, "capi/alloc_wasip1.go"), -1)
	for _, page := range manual.Pages(t, "..") {
		report(t, staleCNames(header, page))
	}
	expectFaults(t, staleCNames(header, madeUp("a.md", "'st_spawn' and 'st_gone(ST_OK)'")), "a.md:1: the library has no st_gone")
}
