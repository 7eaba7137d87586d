package integration_test

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// surface gathers the internal types that a user can reach from a public package, each
// with its exported fields and methods. apidiff knows them only by name.
type surface struct {
	seen     map[types.Type]bool
	internal map[string]string
}

func (s surface) walk(t types.Type) {
	if t = types.Unalias(t); s.seen[t] {
		return
	}
	s.seen[t] = true
	switch t := t.(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			s.walk(arg)
		}
		if p := t.Obj().Pkg(); p != nil && strings.HasPrefix(p.Path(), module) {
			s.named(t.Origin(), p)
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
			s.walk(v.Type())
		}
	case *types.Struct, *types.Interface:
		s.members(t)
	case interface{ Elem() types.Type }:
		s.walk(t.Elem())
	}
}

func (s surface) named(t *types.Named, p *types.Package) {
	if s.seen[t.Underlying()] {
		return
	}
	s.seen[t.Underlying()] = types.IsInterface(t) || isStruct(t)
	members := s.members(t)
	if !isPublic(p) {
		s.internal[p.Name()+"."+t.Obj().Name()] = strings.Join(members, "; ")
	}
	s.walk(t.Underlying())
}

func isStruct(t types.Type) bool {
	_, is := t.Underlying().(*types.Struct)
	return is
}

// members walks a type's exported fields and methods, promoted ones too, and describes them.
func (s surface) members(t types.Type) (described []string) {
	add := func(o types.Object) {
		if o.Exported() {
			described = append(described, o.Name()+" "+types.TypeString(o.Type(), (*types.Package).Name))
			s.walk(o.Type())
		}
	}
	for _, f := range fieldsOf(t) {
		add(f)
	}
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for m := range types.NewMethodSet(t).Methods() {
		add(m.Obj())
	}
	return described
}

func fieldsOf(t types.Type) (fields []*types.Var) {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		t = p.Elem()
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			if fields = append(fields, f); f.Embedded() && !f.Exported() {
				fields = append(fields, fieldsOf(f.Type())...)
			}
		}
	}
	return fields
}

// These are part of the released API, under their aliases: a member may be added, but not changed.
func TestThePublicAPIReachesOnlyTheseInternalTypes(t *testing.T) {
	s := surface{map[types.Type]bool{}, map[string]string{}}
	for _, p := range typedModule(t) {
		for _, name := range p.Types.Scope().Names() {
			if o := p.Types.Scope().Lookup(name); o.Exported() && isPublic(p.Types) {
				s.walk(o.Type())
			}
		}
	}
	want := map[string]string{
		"sheet.Definition": "",
		"state.Definition": "",
		"state.Requester":  "",
		"state.Writer":     "Despawn func(id entity.ID); Spawn func() entity.ID",
		"state.Rule":       "Name string; Value string",
		"state.Site":       "Owned bool; HasNumber func(name string) bool; HasTag func(name string) bool",
	}
	if diff := cmp.Diff(want, s.internal); diff != "" {
		t.Errorf("this list is released API, so undo any change to it; what only the runtime calls belongs behind internal/hook (-want +got):\n%s", diff)
	}
}
