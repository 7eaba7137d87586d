package ticklite

import "github.com/shadowtick/shadowtick/internal/state"

// onCaller, when listed among the definitions, keeps the Calculate of
// each describeKind on the goroutine that steps. It is no rule, and changes no result.
func onCaller() state.Definition {
	return state.NewDef("setting", "on caller", func(w *state.World) (any, error) {
		c := &w.Ticklites.(*scheduler).calculation
		c.onCaller = true
		return c, nil
	})
}

func (t task) batched() bool {
	_, is := reveal(t.kind).methods.(*batched)
	return is
}

// calculateApart shares out only the tasks of Go's kinds.
func (s *scheduler) calculateApart(parts int) error {
	c := &s.calculation
	c.waiting = append(c.waiting[:0], c.tasks...)
	for tasks := c.waiting; len(tasks) > 0; {
		n := 1
		for n < len(tasks) && tasks[n].batched() == tasks[0].batched() {
			n++
		}
		shares := parts
		if c.tasks = append(c.tasks[:0], tasks[:n]...); tasks[0].batched() || !c.dueAtLeast(minParallel) {
			shares = 1
		}
		if err := c.run(s.world.Crew, shares); err != nil {
			return err
		}
		tasks = tasks[n:]
	}
	return nil
}
