package simtest

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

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
	return u
}

// note strikes off what a step was given, and the kinds that were due in it. A job is
// a ticklite that is due only to issue its block.
func (u *unreached) note(inputs []ticklite.Input, due []string) {
	for _, input := range inputs {
		for _, order := range input.Orders {
			u.commands = without(u.commands, order.Command)
		}
	}
	for _, kind := range due {
		u.kinds = without(u.kinds, kind)
	}
}

func without(names []string, name string) []string {
	if names = slices.DeleteFunc(names, func(other string) bool { return other == name }); len(names) == 0 {
		return nil
	}
	return names
}
