package scene

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Tags lets an entity's "tags" list those of x.
func Tags(x attributes.Tags) Entry { return Entry{role: roleTags, name: x.Name(), definition: x} }

// Link lets an entity's "links" set x.
func Link(x attributes.Link) Entry { return Entry{role: roleLink, name: x.Name(), definition: x} }

// Parent makes an entity's "parent" set x. Without such an entry, a scene that
// uses the key defines its own, called "parent".
func Parent(x attributes.Parent) Entry { return Entry{role: roleParent, name: x.Name(), definition: x} }

func (r *reader) tags(list *jsonfile.Value, index int) {
	for _, v := range list.Items(jsonfile.MaxValues) {
		tag := r.tag(v)
		r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) { tag.Add(w, ids[index]) })
	}
}

// tag reads "set/tag".
func (r *reader) tag(v *jsonfile.Value) attributes.Tag {
	name, meant := v.Text(), ""
	var names []string
	for _, e := range r.registry {
		if e.role != roleTags {
			continue
		}
		for _, tag := range e.definition.(attributes.Tags).List() {
			if tag.String() == name {
				return tag
			}
			if names = append(names, tag.String()); strings.HasSuffix(tag.String(), "/"+name) {
				meant = tag.String()
			}
		}
	}
	switch {
	case names == nil:
		r.registry.find(roleTags, name, v)
	case meant != "":
		v.Failf("the tag lacks its set: write %q", meant)
	}
	v.Unknown("tag", name, names)
	return attributes.Tag{}
}

func (r *reader) links(v *jsonfile.Value, from int) {
	for _, m := range v.Object().Members {
		e, targets := r.registry.find(roleLink, m.Key(), m), []*jsonfile.Value{m}
		if m.Kind() == jsonfile.Array {
			targets = m.Items(entity.Max)
		}
		for _, target := range targets {
			if to, ok := r.entity(target, from); ok && e != nil {
				link := e.definition.(attributes.Link)
				r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) { link.Add(w, ids[from], ids[to]) })
			}
		}
	}
}

func (r *reader) parent(v *jsonfile.Value, child int) {
	if !v.Present() {
		return
	}
	parent, ok := r.entity(v, child)
	if !ok {
		return
	}
	i := slices.IndexFunc(r.registry, func(e Entry) bool { return e.role == roleParent })
	if i < 0 {
		if slices.ContainsFunc(r.registry, func(e Entry) bool { return e.name == "parent" && e.role.isData() }) {
			v.Failf(`the scene's parents would be kept under the name "parent", which is taken: rename that definition`)
		}
		i, r.registry = len(r.registry), append(r.registry, Parent(attributes.DefineParent("parent")))
	}
	family := r.registry[i].definition.(attributes.Parent)
	r.parents[child] = parent
	r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) { family.Set(w, ids[child], ids[parent]) })
}

// checkAncestry reports each ring of parents once.
func (r *reader) checkAncestry() {
	reachedFrom := map[int]int{}
	for start := range r.entities {
		for at, more := start, true; more; at, more = r.parents[at] {
			if first, seen := reachedFrom[at]; seen {
				if first == start {
					r.entities[at].Get("parent").Failf("the entity would be its own ancestor: give it another parent, or none")
				}
				break
			}
			reachedFrom[at] = start
		}
	}
}
