package save

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// migration is the plan for loading a file into a world.
type migration struct {
	saved, current Rules
	renames        map[string]string

	routes  []route // by the file's column
	changes []string
	// reshapes says that the states will not have the hashes that were saved.
	reshapes bool
}

// route takes one of the file's columns to the world's.
type route struct {
	from       store.Column
	to         store.Port        // nil if it is dropped
	conversion *codec.Conversion // nil if the rows are alike
	name       string            // of the definition, or else of the column
	wrapped    bool              // the game's value is the row's field Value
}

// owner returns the kind and name of the definition that a column belongs to. The
// kind is empty for a column of the runtime's own.
func owner(column string) (kind, name string) {
	family, name, _ := strings.Cut(column, "/")
	switch family {
	case "attributes":
		return "attribute", name
	case "tags":
		return "tag", name
	case "links", "linked", "vacant links":
		return "link", name
	case "commands":
		return "command", name
	case "systems", "blocks":
		return "system", name
	case "ticklites", "schedules":
		if system, ok := strings.CutPrefix(name, harvesterPrefix); ok {
			return "system", system
		}
		return "ticklite", name
	}
	return "", column
}

const harvesterPrefix = "harvester/"

func wrapsValue(c store.Column) bool {
	kind, _ := owner(c.Name)
	return kind == "command" || kind == "attribute" && c.Form == store.FormTable
}

func (f *File) migrate(w *state.World, renames map[string]string) (*migration, error) {
	m := &migration{saved: slices.Clone(f.Rules), current: w.Rules(), renames: renames}
	was, _ := m.saved.Get("solver")
	if now, _ := m.current.Get("solver"); was != now {
		return nil, fmt.Errorf("the save was made on the %.128s solver, whose contacts mean nothing to %s: choose that solver", was, now)
	}
	ports := map[string]store.Port{}
	for _, p := range w.Store.Ports() {
		ports[p.Column().Name] = p
	}
	var problems []error
	for _, column := range f.columns {
		r, err := m.route(column, ports)
		m.routes, problems = append(m.routes, r), append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, fmt.Errorf("cannot load the save: %w", err)
	}
	m.changes = append(m.ruleChanges(), m.changes...)
	return m, nil
}

// newName returns what a definition is called now. A rename is for saves from
// before it, so it applies only if the new name is not in the save.
func (m *migration) newName(kind, name string) string {
	renamed, ok := m.renames[name]
	_, exists := m.current.Get(kind + " " + renamed)
	if _, taken := m.saved.Get(kind + " " + renamed); ok && exists && !taken && kind != "system" {
		return renamed
	}
	return name
}

func (m *migration) route(from store.Column, ports map[string]store.Port) (r route, err error) {
	kind, name := owner(from.Name)
	target := strings.TrimSuffix(from.Name, name) + m.newName(kind, name)
	r = route{from: from, to: ports[target], name: name, wrapped: wrapsValue(from)}
	delete(ports, target)
	switch {
	case r.to == nil && kind == "":
		return r, fmt.Errorf("it holds %.200q, which this build does not know: open it with a newer Shadowtick", from.Name)
	case r.to == nil || kind == "system" && strings.Contains(from.Name, "/"+harvesterPrefix) && m.differs("system "+name):
		// A system with another cadence keeps its memory, and gets a new harvester.
		r.to, m.reshapes = nil, true
		return r, nil
	case r.to.Column().Form != from.Form:
		return r, fmt.Errorf("%s %q changed between a global and a value for each entity: give it a new name, so that the old values are dropped", kind, name)
	}
	m.reshapes = m.reshapes || target != from.Name
	if row := r.to.Column().Row; row.String() != from.Row.String() {
		m.reshapes = true
		if r.conversion, err = codec.NewConversion(name, from.Row, row, func(path string) (string, bool) {
			renamed, ok := m.renames[r.plain(path)]
			return renamed[strings.LastIndex(renamed, ".")+1:], ok && r.plain(path) != name
		}); err != nil {
			return r, r.reword(err)
		}
		for _, change := range r.conversion.Changes {
			m.changes = append(m.changes, r.plain(change))
		}
	}
	return r, nil
}

func (m *migration) differs(rule string) bool {
	was, _ := m.saved.Get(rule)
	now, _ := m.current.Get(rule)
	return was != now
}

// plain takes the row's own field out of text that starts with a path.
func (r *route) plain(text string) string {
	if rest, ok := strings.CutPrefix(text, r.name+".Value"); ok && r.wrapped {
		return r.name + rest
	}
	return text
}

func (r *route) reword(err error) error { return errors.New(r.plain(err.Error())) }

// ruleChanges compares the rules under their new names.
func (m *migration) ruleChanges() (changes []string) {
	renamed := slices.Clone(m.saved)
	for i, rule := range renamed {
		if kind, name, _ := strings.Cut(rule.Name, " "); m.newName(kind, name) != name {
			renamed[i].Name = kind + " " + m.newName(kind, name)
			changes = append(changes, fmt.Sprintf("%s is now %s", rule.Name, m.newName(kind, name)))
		}
	}
	slices.SortFunc(renamed, func(a, b Rule) int { return cmp.Compare(a.Name, b.Name) })
	for _, rule := range m.current {
		// A new system gets a harvester, which the saved hash does not cover.
		m.reshapes = m.reshapes || strings.HasPrefix(rule.Name, "system ") && m.differs(rule.Name)
	}
	return append(changes, renamed.Changes(m.current)...)
}
