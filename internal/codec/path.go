package codec

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// pathError gathers its path on the way out, so that success builds none.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.err.Error() }
func (e *pathError) Unwrap() error { return e.err }

func under(step string, err error) error {
	if inner, ok := errors.AsType[*pathError](err); ok {
		return &pathError{step + inner.path, inner.err}
	}
	return &pathError{step, err}
}

func itemStep(i int) string    { return "[" + strconv.Itoa(i) + "]" }
func cellStep(x, y int) string { return fmt.Sprintf("[%d,%d]", x, y) }
