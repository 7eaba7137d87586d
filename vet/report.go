package vet

import (
	"cmp"
	"fmt"
	"go/token"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// visit is a node, and the shortest way to it.
type visit struct {
	node *node
	from *visit
}

func (v *visit) path() (names []string) {
	for ; v != nil; v = v.from {
		names = append(names, v.node.name)
	}
	slices.Reverse(names)
	return names
}

// reachable yields the hazards that some nodes lead to in a step.
func (u *unit) reachable(starts ...*node) iter.Seq2[*visit, site] {
	return u.search(starts, func(n *node) bool { return !n.system }, func(n *node, s site) bool {
		// What early code reads has not had the time to change.
		return !s.Outside && (s.Rule != variables || !n.early)
	})
}

// search yields hazards, nearest first. An opt-out hides those that it covers, and cuts the calls.
func (u *unit) search(starts []*node, enters func(*node) bool, counts func(*node, site) bool) iter.Seq2[*visit, site] {
	return func(yield func(*visit, site) bool) {
		var queue []*visit
		seen := map[*node]bool{}
		for _, n := range starts {
			queue, seen[n] = append(queue, &visit{node: n}), true
		}
		for ; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			for _, s := range at.node.sites {
				if !u.allowed.cover(s.pos) && counts(at.node, s) && !yield(at, s) {
					return
				}
			}
			for _, e := range at.node.edges {
				if !seen[e.to] && enters(e.to) && !u.allowed.cover(e.pos) {
					queue, seen[e.to] = append(queue, &visit{e.to, at}), true
				}
			}
		}
	}
}

// simulation finds the hazards under the roots: for each line, one of each rule or variable.
func (u *unit) simulation() (found []analysis.Diagnostic) {
	type topic struct {
		file     string
		line     int
		rule     rule
		variable string
	}
	seen := map[topic]bool{}
	add := func(s site, message string) {
		p := u.pass.Fset.Position(s.pos)
		if t := (topic{p.Filename, p.Line, s.Rule, s.Variable}); !seen[t] {
			seen[t] = true
			found = append(found, analysis.Diagnostic{Pos: s.pos, Category: string(s.Rule), Message: message})
		}
	}
	u.lateWrites(add)
	roots := slices.DeleteFunc(slices.Clone(u.nodes), func(n *node) bool { return !n.root })
	for at, s := range u.reachable(roots...) {
		if s.Read {
			written := u.known.summaries[s.Variable].Written
			if written == "" {
				in := u.pass.Pkg.Name() + "." + strings.Join(slices.Concat(at.path(), s.Path), " > ")
				u.known.amend(s.Variable, func(v *summary) { v.ReadIn = cmp.Or(v.ReadIn, in) })
				continue
			}
			s.What = fmt.Sprintf("package variable %s, which %s writes,", s.What, written)
			s.Where = ""
		}
		add(s, s.message(at.path()))
	}
	for at, s := range u.floatsUnder(u.mirroredRoots()...) {
		add(s, s.message(at.path()))
	}
	return found
}

// lateWrites finds writes to variables that an import's simulation code reads, and took
// for constant.
func (u *unit) lateWrites(add func(site, string)) {
	for _, n := range u.nodes {
		for _, s := range n.sites {
			if in := u.known.summaries[s.Variable].ReadIn; in != "" && !s.Read && s.Where == "" {
				s.What += ", which simulation code reads,"
				add(s, s.message([]string{in}))
			}
		}
	}
}

func (u *unit) report(found []analysis.Diagnostic) {
	slices.SortStableFunc(found, func(a, b analysis.Diagnostic) int {
		p, q := u.pass.Fset.Position(a.Pos), u.pass.Fset.Position(b.Pos)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset))
	})
	for _, d := range found {
		u.pass.Report(d)
	}
}

// place is short, and the same on every machine, because go vet caches it.
func (u *unit) place(pos token.Pos) string {
	p := u.pass.Fset.Position(pos)
	return fmt.Sprintf("%s:%d", filepath.Base(p.Filename), p.Line)
}
