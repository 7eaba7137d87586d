package state

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
)

// recovered is a panic turned into an error.
type recovered struct {
	value any
	where string // file and line of the innermost caller outside the runtime
	stack []byte
}

// Recovered wraps what recover returned. Call it in the deferred function, while
// the stack still stands. The %+v verb prints that stack.
func Recovered(value any) error {
	return &recovered{value, culprit(), debug.Stack()}
}

func culprit() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	panicked := false
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if panicked && !inRuntime(f.Function) {
			return fmt.Sprintf(" (%s:%d)", path.Base(f.File), f.Line)
		}
		panicked = panicked || f.Function == "runtime.gopanic"
	}
	return ""
}

// inRuntime reports whether a function is Go's runtime, or one of this module's
// that only passes on a caller's mistake.
func inRuntime(function string) bool {
	own, ok := strings.CutPrefix(function, "github.com/shadowtick/shadowtick/")
	if !ok {
		return strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/runtime/")
	}
	for _, prefix := range []string{"internal/", "attributes.", "plain.", "fixed.", "physics.", "ticklite.", "shadow.", "harvester."} {
		if strings.HasPrefix(own, prefix) {
			return true
		}
	}
	return false
}

func (r *recovered) Error() string { return fmt.Sprintf("%v%s", r.value, r.where) }

func (r *recovered) Unwrap() error {
	err, _ := r.value.(error)
	return err
}

func (r *recovered) Format(f fmt.State, verb rune) {
	fmt.Fprint(f, r.Error())
	if verb == 'v' && f.Flag('+') {
		fmt.Fprintf(f, "\n%s", r.stack)
	}
}
