package ticklite

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/internal/crew"
)

// calculation is the parallel half of a step.
type calculation struct {
	tasks, spare []task // in apply order
	parts        int
	workers      []worker

	onCaller bool   // see onCaller
	waiting  []task // under onCaller
}

// task is some rows of one page.
type task struct {
	kind hiddenKind
	page int
	rows uint64
	// unfilled marks a page that has yet to be copied. That is left to the worker,
	// which then has it in its cache.
	unfilled bool
}

func (t *task) fill() {
	if t.unfilled {
		reveal(t.kind).values.Fill(t.page)
		t.unfilled = false
	}
}

type worker struct {
	view       View
	failure    error
	failedPart int
	_          [64]byte // keeps the next worker's view off this cache line
}

// dueAtLeast counts a page that is only copied as one ticklite.
func (c *calculation) dueAtLeast(count int) bool {
	for i := 0; i < len(c.tasks) && count > 0; i++ {
		if t := &c.tasks[i]; t.rows != 0 || t.unfilled {
			count -= max(bits.OnesCount64(t.rows), 1)
		}
	}
	return count <= 0
}

// run returns the failure that a single worker would have met first.
func (c *calculation) run(helpers *crew.Crew, parts int) error {
	if parts > 1 && len(c.tasks) < parts {
		c.quarter()
	}
	c.parts = min(parts, len(c.tasks))
	helpers.Run(c, c.parts)
	var failure error
	first := c.parts
	for i := range c.workers {
		w := &c.workers[i]
		if w.failure != nil && w.failedPart < first {
			failure, first = w.failure, w.failedPart
		}
		w.failure = nil
	}
	return failure
}

// quarter splits the tasks, so that a few pages of slow ticklites still spread.
func (c *calculation) quarter() {
	c.spare = c.spare[:0]
	for _, t := range c.tasks {
		t.fill()
		for mask := uint64(0xffff); mask != 0; mask <<= 16 {
			if t.rows&mask != 0 {
				c.spare = append(c.spare, task{kind: t.kind, page: t.page, rows: t.rows & mask})
			}
		}
	}
	c.tasks, c.spare = c.spare, c.tasks
}

// Do implements crew.Job.
func (c *calculation) Do(worker, part int) {
	w := &c.workers[worker]
	if w.failure != nil && w.failedPart < part {
		return
	}
	defer func() {
		if value := recover(); value != nil {
			w.failure, w.failedPart = w.view.failure(value), part
		}
	}()
	for tasks := c.tasks[part*len(c.tasks)/c.parts : (part+1)*len(c.tasks)/c.parts]; len(tasks) > 0; {
		w.view.enter(tasks[0].kind, inCalculate)
		k := reveal(tasks[0].kind)
		tasks = k.methods.calculate(&w.view, k.values, tasks)
	}
}
