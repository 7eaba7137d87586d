package codec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Type is the schema of a plain value. It holds field names but no Go type
// names. It comes from [Codec.Schema] or from JSON, and is immutable.
type Type struct {
	kind   Kind
	fields []Field
	elem   *Type
	length int

	size   int     // bytes of the zero value, which are the fewest of any value
	free   bool    // any size bytes are a value
	stored []Field // the fields that take bytes
	depth  int
	parts  int
}

// Field is one part of a struct. The fields of an embedded struct count as the
// outer struct's own, unless their names would clash there.
type Field struct {
	Name string
	Type *Type
}

// Kind says what t is.
func (t *Type) Kind() Kind { return t.kind }

// Fields returns a struct's fields in declared order.
func (t *Type) Fields() []Field { return slices.Clone(t.fields) }

// Elem returns what an array, list or grid holds, and nil for other kinds.
func (t *Type) Elem() *Type { return t.elem }

// Len returns an array's length.
func (t *Type) Len() int { return t.length }

// Size returns the length of the zero value's bytes, which are all zero.
func (t *Type) Size() int { return t.size }

// String returns text such as "{Target:id Path:list<vec> Slots:[4]uint8}". Two
// types are the same exactly when their text is.
func (t *Type) String() string {
	switch t.kind {
	case KindArray:
		return "[" + strconv.Itoa(t.length) + "]" + t.elem.String()
	case KindList, KindGrid:
		return string(t.kind) + "<" + t.elem.String() + ">"
	case KindStruct:
		parts := make([]string, len(t.fields))
		for i, f := range t.fields {
			parts[i] = f.Name + ":" + f.Type.String()
		}
		return "{" + strings.Join(parts, " ") + "}"
	}
	return string(t.kind)
}

// seal checks a type whose parts are sealed, and derives its measures.
func (t *Type) seal() error {
	holds := t.kind == KindArray || t.kind == KindList || t.kind == KindGrid
	if holds != (t.elem != nil) || t.length != 0 && t.kind != KindArray || len(t.fields) > 0 && t.kind != KindStruct {
		return fmt.Errorf("kind %.40q has the wrong parts: a struct takes fields, an array len and elem, a list or grid elem", t.kind)
	}
	if holds {
		if t.elem.size == 0 {
			return fmt.Errorf("the elements of this %s hold no data: give them a field, or keep a count instead", t.kind)
		}
		t.depth, t.parts = t.elem.depth+1, t.elem.parts+1
	}
	switch t.kind {
	case KindString, KindList:
		t.size = countSize
	case KindGrid:
		t.size = gridHeaderSize
	case KindArray:
		if t.length < 0 || t.length > MaxSize/t.elem.size {
			return fmt.Errorf("an array of %d does not fit the limit of %d bytes: use plain.List or plain.Grid", t.length, MaxSize)
		}
		t.size, t.free = t.length*t.elem.size, t.elem.free
	case KindStruct:
		if err := t.sealFields(); err != nil {
			return err
		}
	default:
		if t.size, t.free = t.kind.width(), t.kind != KindBool; t.size == 0 {
			return fmt.Errorf("kind %.40q is unknown: the data may be from a newer version", t.kind)
		}
	}
	if t.depth > MaxDepth {
		return tooDeep()
	}
	if t.parts > MaxParts {
		return fmt.Errorf("the type passes the limit of %d fields: use arrays, or split it", MaxParts)
	}
	return nil
}

func (t *Type) sealFields() error {
	t.free, t.depth = true, 1
	seen := make(map[string]bool, len(t.fields))
	for _, f := range t.fields {
		if !validName(f.Name) || seen[f.Name] {
			return fmt.Errorf("field name %.40q is unusable: it must be a unique identifier of at most %d bytes", f.Name, MaxName)
		}
		seen[f.Name] = true
		if t.size += f.Type.size; t.size > MaxSize {
			return fmt.Errorf("the fields pass the limit of %d bytes: move bulk data to plain.List or plain.Grid", MaxSize)
		}
		if f.Type.size > 0 {
			t.stored = append(t.stored, f)
		}
		t.free = t.free && f.Type.free
		t.depth = max(t.depth, f.Type.depth+1)
		t.parts += f.Type.parts + 1
	}
	return nil
}

func validName(name string) bool {
	foreign := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return name != "" && len(name) <= MaxName && !strings.ContainsFunc(name, foreign)
}

func (t *Type) usable() error {
	if t == nil || t.kind == "" {
		return errors.New("the schema is missing")
	}
	return nil
}

func tooDeep() error {
	return fmt.Errorf("nesting passes the limit of %d levels: flatten the type", MaxDepth)
}
