package portable

const (
	// minPart is the fewest items that are worth another worker's time.
	minPart = 96
	// partsPerWorker lets one that is ahead take over from one that is behind.
	partsPerWorker = 4
)

// loop is a crew's job: a pass over items that do not depend on one another.
type loop struct {
	stepper      *stepper
	pass         func(s *stepper, from, to int)
	items, parts int
}

// spread does a pass over the items from 0 up to a count.
func (s *stepper) spread(items int, pass func(s *stepper, from, to int)) {
	crew := s.frame.Crew
	if crew.Size() == 1 || items < 2*minPart {
		pass(s, 0, items)
		return
	}
	s.loop = loop{s, pass, items, min(items/minPart, partsPerWorker*crew.Size())}
	crew.Run(&s.loop, s.loop.parts)
}

func (l *loop) Do(_, part int) {
	l.pass(l.stepper, portion(l.items, part, l.parts), portion(l.items, part+1, l.parts))
}

func portion(n, part, whole int) int { return int(int64(n) * int64(part) / int64(whole)) }
