package vet

import (
	"cmp"
	"go/token"
	"go/types"
)

// write is a store to a package variable.
type write struct {
	pos token.Pos
	to  *types.Var
}

func (u *unit) variableName(v *types.Var) string {
	if v.Pkg() == u.pass.Pkg {
		return v.Name()
	}
	return qualified(v)
}

// exempt reports whether a variable's declaration has an opt-out.
func (u *unit) exempt(v *types.Var) bool {
	if listed("os.Stdout os.Stderr", keyOf(v)) {
		return true
	}
	if v.Pkg() == u.pass.Pkg {
		return u.allowed.cover(v.Pos())
	}
	return u.known.summaries[keyOf(v)].Exempt
}

func (u *unit) read(n *node, pos token.Pos, v *types.Var) {
	if u.known.followed[v.Pkg().Path()] && !u.exempt(v) {
		n.sites = append(n.sites, site{pos, hazard{Rule: variables, What: u.variableName(v), Variable: keyOf(v), Read: true}})
	}
}

// settleWrites makes a hazard of each write but those that give a variable its first
// value. The code of those is followed from wherever the variable is read.
func (u *unit) settleWrites() {
	u.findEarly()
	for _, n := range u.nodes {
		var sites []site
		for _, w := range n.writes {
			switch key := keyOf(w.to); {
			case u.allowed.cover(w.pos) || u.exempt(w.to):
			case !n.early:
				sites = append(sites, site{w.pos, hazard{Rule: variables, What: "a write to package variable " + u.variableName(w.to), Variable: key}})
				u.known.amend(key, func(s *summary) { s.Written = cmp.Or(s.Written, u.place(w.pos)) })
			case w.to.Pkg() == u.pass.Pkg:
				variable := u.nodeOf(w.to)
				variable.edges = append(variable.edges, edge{w.pos, n, true})
			}
		}
		n.sites = append(sites, n.sites...) // a write outranks the read on its line
	}
}

// findEarly marks the literals and unexported functions that only early code calls.
func (u *unit) findEarly() {
	for again := true; again; {
		again = false
		early, late := map[*node]bool{}, map[*node]bool{}
		for _, n := range u.nodes {
			for _, e := range n.edges {
				if n.early && e.call {
					early[e.to] = true
				} else if e.to != n {
					late[e.to] = true
				}
			}
		}
		for _, n := range u.nodes {
			if !n.early && !n.root && early[n] && !late[n] && (n.object == nil || !n.object.Exported()) {
				n.early, again = true, true
			}
		}
	}
}
