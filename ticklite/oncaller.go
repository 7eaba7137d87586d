package ticklite

import "github.com/shadowtick/shadowtick/internal/state"

// OnCaller is for the runtime. Listed among the definitions, it keeps every Calculate
// on the goroutine that steps. It is no rule, and changes no result.
func OnCaller() state.Definition {
	return state.NewDef("setting", "on caller", func(w *state.World) (any, error) {
		c := &w.Ticklites.(*Scheduler).calculation
		c.workers = c.workers[:1]
		return c, nil
	})
}
