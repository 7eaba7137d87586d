package statetree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Registry lists what a tree file may name, in any order.
type Registry []Entry

// Entry is one item of a Registry. Make it with [Named] or [WithParameters].
type Entry struct {
	name   string
	part   any         // for WithParameters, the zero of its type
	schema *codec.Type // nil without parameters
	build  func(parameters []byte) (any, error)
	err    error
}

// Named gives a name to a [Condition], [Utility], [Task] or [Evaluator]. With the
// zero [Event], it declares an event of that name.
func Named(name string, part any) Entry { return Entry{name: name, part: part} }

// WithParameters is Named for a part that is built from a value in the file, once
// for each use. P is plain data, and the file must give all its fields.
func WithParameters[P, Part any](name string, build func(P) Part) Entry {
	var zero Part
	values, err := codec.For[P]()
	if err != nil {
		return Entry{name: name, part: zero, err: err}
	}
	return Entry{name: name, part: zero, schema: values.Schema(), build: func(data []byte) (any, error) {
		var parameters P
		if _, err := values.Decode(data, &parameters); err != nil {
			return nil, err
		}
		return build(parameters), nil
	}}
}

// The words that combine conditions in a file.
const (
	notWord = "not"
	anyWord = "any"
)

// roleOf returns the noun for a part, or "" if it is none of a Tree[C]'s.
func roleOf[C any](part any) string {
	switch part.(type) {
	case Condition[C]:
		return "condition"
	case Utility[C]:
		return "utility"
	case Task[C]:
		return "task"
	case Evaluator[C]:
		return "evaluator"
	case Event:
		return "event"
	}
	return ""
}

func check[C any](r Registry) error {
	var problems []error
	for i, e := range r {
		role, err := roleOf[C](e.part), errors.Join(e.err, state.CheckName(e.name))
		switch {
		case err != nil:
		case role == "":
			err = fmt.Errorf("it is a %T: use an Event, or a Condition, Utility, Task or Evaluator of a %T", e.part, (*Agent[C])(nil))
		case e.name == notWord || e.name == anyWord:
			err = errors.New("files use that word to combine conditions: choose another name")
		case slices.ContainsFunc(r[:i], func(other Entry) bool { return other.name == e.name && roleOf[C](other.part) == role }):
			err = fmt.Errorf("the %s is listed twice: keep one, or rename the other", role)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("registry entry %d, %q: %w", i, e.name, err))
		}
	}
	return errors.Join(problems...)
}
