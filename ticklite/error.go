package ticklite

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Error is a panic in a ticklite. The step that it happened in is undone.
type Error struct {
	Kind   string
	ID     ID
	Method string       // Calculate, Apply or Expire
	Tick   cadence.Tick // the state that the step started from
	Cause  error        // print it with %+v for the stack
}

func (e *Error) Error() string {
	return fmt.Sprintf("ticklite %q #%d failed in %s at tick %d: %v", e.Kind, e.ID, e.Method, e.Tick, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// failure must be called while the panic's stack still stands.
func (v *View) failure(value any) error {
	cause := state.Recovered(value)
	k := reveal(v.kind)
	if k == nil {
		return fmt.Errorf("setup failed: %w", cause)
	}
	method := [...]string{inCalculate: "Calculate", inApply: "Apply", inExpire: "Expire"}[v.stage]
	return &Error{Kind: k.name, ID: v.Self(), Method: method, Tick: schedulerOf(v).reading.Tick, Cause: cause}
}
