package ticklite

import "github.com/shadowtick/shadowtick/cadence"

// Begin starts the step from a tick as Calculate does, but runs no ticklite. It
// returns how many pages of them have work. The caller then gives every page in
// order to CalculatePages, and then to ApplyPages, and last calls Compact. After an
// error from any of them, or to give the step up, restore the store.
func (s *scheduler) Begin(tick cadence.Tick, inputs []Input) (pages int, err error) {
	if err := s.prepare(tick, inputs); err != nil {
		return 0, err
	}
	s.planned = append(s.planned[:0], s.calculation.tasks...)
	return len(s.planned), nil
}

// CalculatePages is Calculate for the pages from first up to end.
func (s *scheduler) CalculatePages(first, end int) error {
	s.calculation.tasks = append(s.calculation.tasks[:0], s.planned[first:end]...)
	return s.calculate()
}

// ApplyPages is Apply for the pages from first up to end.
func (s *scheduler) ApplyPages(first, end int) (err error) {
	defer s.finishWriting(&err)
	s.startWriting()
	for _, k := range s.kinds {
		if from, to := max(first, 0), min(end, len(k.work)); from < to {
			s.writer.enter(hide(k), inApply)
			k.methods.apply(&s.writer, k.values, k.work[from:to])
		}
		first, end = first-len(k.work), end-len(k.work)
	}
	return nil
}

// Compact drops the rows of ended ticklites, after the last Apply of a step.
func (s *scheduler) Compact() {
	for _, k := range s.kinds {
		k.compact()
	}
}
