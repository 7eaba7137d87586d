package ticklite

import "github.com/shadowtick/shadowtick/internal/store"

// Standby keeps a place in every step for an installed kind that has at most one
// ticklite. The function that it returns gives that place to one that was just
// added: if the kind's turn is yet to come, it gets an Apply, with no Calculate, in
// the step under way. So a service need exist only while it has work.
func (s *scheduler) Standby(name string) (hasten func(ID)) {
	k := s.kindNamed(name)
	k.standby = true
	return func(id ID) {
		if row, ok := k.find(nil, id); ok && len(k.work) == 1 && k.work[0].empty() {
			k.work[0] = duePage{index: row / store.PageRows, due: 1 << (row % store.PageRows)}
		}
	}
}

func (p duePage) empty() bool { return p.due|p.expiring == 0 }
