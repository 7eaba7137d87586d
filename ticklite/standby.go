package ticklite

import "github.com/shadowtick/shadowtick/internal/store"

// Standby keeps a place in every step for an installed kind that has at most one
// ticklite. The function that it returns gives that place to one that was just
// added: if the kind's turn is yet to come, it gets an Apply, with no Calculate, in
// the step under way. So a service need exist only while it has work.
func (s *Scheduler) Standby(name string) (hasten func(ID)) {
	k := s.kindNamed(name)
	k.typed = standby{k.typed, k}
	return func(id ID) {
		if row, ok := k.find(nil, id); ok && len(k.work) == 1 && k.work[0].empty() {
			k.work[0] = duePage{index: row / store.PageRows, due: 1 << (row % store.PageRows)}
		}
	}
}

func (p duePage) empty() bool { return p.due|p.expiring == 0 }

// standby plans an empty page where a kind has no work, since a step that is taken
// in pieces counts its pages before it begins.
type standby struct {
	typed
	kind *kind
}

func (s standby) plan(tasks []task) []task {
	if len(s.kind.work) > 0 {
		return s.typed.plan(tasks)
	}
	s.kind.work = append(s.kind.work, duePage{})
	return append(tasks, task{kind: s.kind})
}

func (s standby) calculate(v *View, tasks []task) []task {
	if tasks[0].rows == 0 {
		return tasks[1:]
	}
	return s.typed.calculate(v, tasks)
}

func (s standby) apply(w *Writer, work []duePage) {
	if len(work) > 1 || !work[0].empty() {
		s.typed.apply(w, work)
	}
}

func (s standby) reader() reader { return s.typed.(interface{ reader() reader }).reader() }
