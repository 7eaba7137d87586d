package stock

import (
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	// Timers is the kind of [Timer]. Give the delay with [After].
	Timers = ticklite.Define[Timer]("stock.timer", ticklite.Once())
	// Repeats is the kind of [Repeat]. Give the period with ticklite.Every.
	Repeats = ticklite.Define[Repeat]("stock.repeat")
)

// After makes a ticklite first run this many ticks after it was added, 1 or more.
func After(ticks int) ticklite.Option { return ticklite.Offset(ticks - 1) }

// Timer does an action once. It costs nothing while it waits.
type Timer struct{ Then Action }

// Check refuses an unknown tag.
func (t Timer) Check(at ticklite.Site) error {
	return t.Then.check(at)
}

// Apply does the action.
func (t *Timer) Apply(w *ticklite.Writer) { t.Then.do(w) }

// Repeat does an action on each run.
type Repeat struct {
	Do Action
	// Times counts down the runs that are left. Zero is no limit.
	Times uint32
}

// Check refuses an unknown tag.
func (r Repeat) Check(at ticklite.Site) error {
	return r.Do.check(at)
}

// Apply does the action.
func (r *Repeat) Apply(w *ticklite.Writer) {
	if r.Times == 1 {
		w.End()
	} else if r.Times > 1 {
		r.Times--
	}
	r.Do.do(w)
}
