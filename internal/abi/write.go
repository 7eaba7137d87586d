package abi

import (
	"errors"
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
)

// edit is an operation on a face, as the request that the Go call would make.
type edit struct {
	face      *state.Face
	operation uint32
	verb      []byte
	// value is the type of what each entity is given, or nil if all get arg.
	value *codec.Type
	arg   []byte
}

var untagged = []byte{0}

func (s *scratch) planEdit(a *state.Access, operation uint32, name string, hasValues bool) (edit, error) {
	f, err := faceNamed(a.World, name)
	if err != nil {
		return edit{}, err
	}
	e, verb, link := edit{face: f, operation: operation, value: f.Schema}, "set", f.Sort == state.SortLink
	switch {
	case operation == Set:
	case operation == Add && link:
		verb, e.value = "link", f.Schema.Elem()
	case operation == Add:
		verb = "add"
	case operation == Remove && link && hasValues:
		verb, e.value = "unlink", f.Schema.Elem()
	case operation == Remove && f.Sort == state.SortTag:
		e.value, e.arg = nil, untagged
	case operation == Remove:
		verb, e.value = "remove", nil
	case operation == Require && a.Batch == nil:
		return e, errLiveRequire
	case operation == Require:
		verb = "require"
	default:
		return e, fmt.Errorf("there is no operation %d: use ST_SET, ST_ADD, ST_REMOVE or ST_REQUIRE", operation)
	}
	if e.verb = s.spell(verb, name); !a.World.HasVerb(e.verb) {
		return e, fmt.Errorf("ST_%s does not apply to %s %q, of type %v: use ST_SET", strings.ToUpper(verb), f.Sort, name, f.Schema)
	}
	return e, nil
}

// apply writes to one entity, and returns the values that are left.
func (e *edit) apply(a *state.Access, id entity.ID, values []byte) (rest []byte, err error) {
	if e.face.Sort == state.SortGlobal && id != 0 {
		return nil, errors.New("it is a global: pass 0 as the entity")
	}
	r, rest := state.Request{Verb: e.verb, Target: id, Arg: e.arg}, values
	if e.value != nil {
		if rest, err = e.value.Skip(values); err != nil {
			return nil, fmt.Errorf("each entity needs a value of type %v: %w", e.value, err)
		}
		r.Arg = values[:len(values)-len(rest)]
	}
	if e.operation == Require {
		a.Batch.Record(r)
		return rest, nil
	}
	return rest, a.Perform(r)
}

func (e *edit) applyAll(a *state.Access, ids []entity.ID, values []byte) (err error) {
	for i := 0; i < len(ids) && err == nil; i++ {
		values, err = e.apply(a, ids[i], values)
	}
	if err == nil && len(values) > 0 {
		err = fmt.Errorf("%d bytes are left after %d entities: give each one value, or none for ST_REMOVE", len(values), len(ids))
	}
	return refusalOf(e.verb, err)
}

// Write is st_write.
func Write(h Writer, operation uint32, name string, ids []entity.ID, values []byte) error {
	return writing(h, func(_ state.Writer, a *state.Access) error {
		s := takeScratch()
		defer s.release()
		e, err := s.planEdit(a, operation, name, len(values) > 0)
		if err != nil {
			return err
		}
		return e.applyAll(a, ids, values)
	})
}

// WriteJSON is st_write_json.
func WriteJSON(h Writer, operation uint32, name string, id entity.ID, json string) error {
	return writing(h, func(_ state.Writer, a *state.Access) error {
		s := takeScratch()
		defer s.release()
		e, err := s.planEdit(a, operation, name, json != "" && json != "null")
		if err != nil {
			return err
		}
		var value []byte
		if e.value != nil {
			if value, err = codec.FromJSON(e.value, []byte(json)); err != nil {
				return refusalOf(e.verb, err)
			}
		}
		return e.applyAll(a, []entity.ID{id}, value)
	})
}
