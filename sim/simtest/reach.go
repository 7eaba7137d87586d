package simtest

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// jobPrefix begins the name of a job's kind, and of its Stats.
const jobPrefix = "job/"

// unreached is what a game defines and the reference has yet to use.
type unreached struct{ commands, kinds []string }

// ofTheLibrary reports whether a name is not the game's. Few games use all of those.
func ofTheLibrary(name string) bool {
	return strings.HasPrefix(name, "stock.") || strings.HasPrefix(name, "harvester/") || name == "document.patch"
}

func newUnreached(s *sim.Sim) (u unreached) {
	for _, rule := range s.Rules() {
		switch class, name, _ := strings.Cut(rule.Name, " "); {
		case ofTheLibrary(name):
		case class == "command":
			u.commands = append(u.commands, name)
		case class == "ticklite":
			u.kinds = append(u.kinds, name)
		}
	}
	u.note(s, nil)
	return u
}

// note strikes off what the last step was given, the kinds of which the state has a
// ticklite, and the jobs that have issued a block.
func (u *unreached) note(s *sim.Sim, inputs []ticklite.Input) {
	for _, input := range inputs {
		for _, order := range input.Orders {
			u.commands = without(u.commands, order.Command)
		}
	}
	if len(u.kinds) == 0 {
		return
	}
	view, _ := s.Pin() // no other view is held, so it cannot fail
	defer view.Release()
	for _, f := range view.Fragments() {
		if kind, ok := strings.CutPrefix(f.Name, "schedules/"); ok && f.Hash != 0 && !strings.HasPrefix(kind, jobPrefix) {
			u.kinds = without(u.kinds, kind)
		}
	}
	for _, stats := range s.Stats() {
		if stats.Windows > 0 && strings.HasPrefix(stats.System, jobPrefix) {
			u.kinds = without(u.kinds, stats.System)
		}
	}
}

func without(names []string, name string) []string {
	if names = slices.DeleteFunc(names, func(other string) bool { return other == name }); len(names) == 0 {
		return nil
	}
	return names
}
