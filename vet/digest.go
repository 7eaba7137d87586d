package vet

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// digest is a package's one fact. It repeats what its imports said of methods and
// variables, because go vet hands on only the facts of direct imports. It has no
// maps, because a fact must always encode to the same bytes.
type digest struct {
	Followed  []string
	Summaries []summary
}

func (*digest) AFact()         {}
func (*digest) String() string { return "digest" }

// summary is what other packages need to know of a function or a package variable.
type summary struct {
	Key      string
	Function bool     // and no method: only a direct import can name it
	Hazards  []hazard // that using it leads to
	Changes  []int    // the operands that it stores through
	Written  string   // a place where the variable is written
	ReadIn   string   // simulation code that reads it
	Exempt   bool
}

// knowledge is the digests of the imports, and then what this package adds.
type knowledge struct {
	followed  map[string]bool // the packages whose code is judged, by path
	summaries map[string]summary
}

func importKnowledge(pass *analysis.Pass) knowledge {
	k := knowledge{map[string]bool{pass.Pkg.Path(): true}, map[string]summary{}}
	for _, p := range pass.Pkg.Imports() {
		var d digest
		pass.ImportPackageFact(p, &d)
		for _, path := range d.Followed {
			k.followed[path] = true
		}
		for _, in := range d.Summaries {
			k.amend(in.Key, func(s *summary) {
				in.Written, in.ReadIn = cmp.Or(s.Written, in.Written), cmp.Or(s.ReadIn, in.ReadIn)
				*s = in
			})
		}
	}
	return k
}

func (k knowledge) amend(key string, change func(*summary)) {
	s := k.summaries[key]
	s.Key = key
	change(&s)
	k.summaries[key] = s
}

func (u *unit) export() {
	path := u.pass.Pkg.Path()
	maps.DeleteFunc(u.known.summaries, func(_ string, s summary) bool { return s.Function })
	if !trusted(path) {
		u.dispatchers()
	}
	for _, n := range u.nodes {
		if obj := n.object; obj != nil && obj.Pkg() == u.pass.Pkg && (obj.Exported() || nameOf(obj) != obj.Name()) {
			u.summarise(n)
		}
	}
	var d digest
	for _, p := range slices.Sorted(maps.Keys(u.known.followed)) {
		if !trusted(p) {
			d.Followed = append(d.Followed, p)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(u.known.summaries)) {
		if s := u.known.summaries[key]; len(s.Hazards)+len(s.Changes) > 0 || s.Written+s.ReadIn != "" || s.Exempt {
			d.Summaries = append(d.Summaries, s)
		}
	}
	u.pass.ExportPackageFact(&d)
}

// dispatchers gives each interface's methods the hazards of the implementations here,
// which an importer may be unable to name.
func (u *unit) dispatchers() {
	scope := u.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		if t, ok := scope.Lookup(name).(*types.TypeName); ok && types.IsInterface(t.Type()) {
			for f := range t.Type().Underlying().(*types.Interface).ExplicitMethods() {
				if f.Pkg() == u.pass.Pkg {
					u.linkImplementations(u.nodeOf(f), f.Pos(), f, t.Type())
				}
			}
		}
	}
}

func (u *unit) summarise(n *node) {
	path := u.pass.Pkg.Path()
	f, isFunc := n.object.(*types.Func)
	if !isFunc && !isGlobal(n.object.(*types.Var)) {
		return
	}
	// Of Shadowtick's types, only these hold values that a game could keep in a variable.
	if trusted(path) && path != module+"fixed" && path != module+"plain" {
		return
	}
	u.known.amend(keyOf(n.object), func(s *summary) {
		s.Function = isFunc && f.Signature().Recv() == nil
		s.Changes = u.changes[f]
		s.Exempt = !isFunc && u.allowed.cover(n.object.Pos())
		// A root has its findings in its own package, unless that is a dependency's.
		dependency := u.pass.Module != nil && u.pass.Module.Version != ""
		if !trusted(path) && (!n.root || dependency) {
			s.Hazards = u.hazardsFrom(n)
		}
	})
}

// hazardsFrom returns the nearest hazard of each rule, and each read that an importer
// may yet make into one. Of outside code it gives only a float.
func (u *unit) hazardsFrom(start *node) (all []hazard) {
	seen := map[string]bool{}
	add := func(key string, at *visit, s site) {
		if !seen[key] {
			seen[key] = true
			h := s.hazard
			h.Where, h.Path = cmp.Or(h.Where, u.place(s.pos)), slices.Concat(at.path(), h.Path)
			h.Path[0] = qualified(start.object)
			all = append(all, h)
		}
	}
	if !start.system {
		for at, s := range u.reachable(start) {
			if !s.Read || u.known.summaries[s.Variable].Written != "" {
				add(string(s.Rule), at, s)
			} else if token.IsExported(s.Variable[strings.LastIndex(s.Variable, ".")+1:]) {
				add(s.Variable, at, s)
			}
		}
	}
	for at, s := range u.floatsUnder(start) {
		s.Outside = true
		add(string(floats), at, s)
		break
	}
	return all
}
