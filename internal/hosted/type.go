package hosted

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

// Limits on a record.
const (
	MaxFields = 256
	// MaxRecord is in bytes, with the record's strings and lists empty.
	MaxRecord = 16 << 10
)

const simpleTypes = "number, integer, bool, string, vec or id"

// simple is a type that has a name of its own.
type simple struct {
	one, list reflect.Type
	size      int  // in canonical bytes, at the least
	words     bool // any 8-byte words are a value
}

func simpleOf[T any](size int) simple {
	return simple{reflect.TypeFor[T](), reflect.TypeFor[plain.List[T]](), size, size%8 == 0}
}

const countSize = 4

func findSimple(name string) (simple, error) {
	switch name {
	case "number":
		return simpleOf[fixed.Q32](8), nil
	case "integer":
		return simpleOf[int64](8), nil
	case "bool":
		return simpleOf[bool](1), nil
	case "string":
		return simpleOf[string](countSize), nil
	case "vec":
		return simpleOf[fixed.Vec](16), nil
	case "id":
		return simpleOf[entity.ID](8), nil
	}
	return simple{}, fmt.Errorf("there is no type %.40q: use %s", name, simpleTypes)
}

// parseType reads a simple type or a record.
func parseType(text string) (reflect.Type, error) {
	if word := strings.TrimSpace(text); isName(word) {
		s, err := findSimple(word)
		return s.one, err
	}
	return parseRecord(text, false)
}

// parseRecord returns a struct, which has no fields for "".
func parseRecord(text string, wordsOnly bool) (reflect.Type, error) {
	if strings.TrimSpace(text) == "" {
		return reflect.TypeFor[struct{}](), nil
	}
	if count := strings.Count(text, ",") + 1; count > MaxFields {
		return nil, fmt.Errorf("the record has %d fields: the limit is %d; use arrays", count, MaxFields)
	}
	var fields []reflect.StructField
	total := 0
	for part := range strings.SplitSeq(text, ",") {
		f, size, err := parseField(part, wordsOnly)
		switch total += size; {
		case err != nil:
		case slices.ContainsFunc(fields, func(other reflect.StructField) bool { return other.Name == f.Name }):
			err = errors.New("an earlier field has that name: give each its own")
		case total > MaxRecord:
			err = fmt.Errorf("it takes the record past the limit of %d bytes: make it smaller", MaxRecord)
		}
		if err != nil {
			return nil, fmt.Errorf("field %d, %.60q: %w", len(fields)+1, strings.TrimSpace(part), err)
		}
		fields = append(fields, f)
	}
	return reflect.StructOf(fields), nil
}

// parseField reads "type name", "type name[4]" or "type name[]".
func parseField(text string, wordsOnly bool) (f reflect.StructField, size int, err error) {
	head, tail, many := strings.Cut(text, "[")
	words := strings.Fields(head)
	length, closed := strings.CutSuffix(strings.TrimSpace(tail), "]")
	if length = strings.TrimSpace(length); len(words) != 2 || many && !closed {
		return f, 0, errors.New(`write a type and then a name, as in "number damage, vec path[4]"`)
	}
	s, err := findSimple(words[0])
	if err != nil {
		return f, 0, err
	}
	if f.Name = words[1]; !isName(f.Name) {
		return f, 0, fmt.Errorf("a name is an ASCII letter and then letters, digits or underscores, up to %d in all", codec.MaxName)
	}
	if f.Name[0] >= 'a' { // reflect gives every unexported field a package
		f.PkgPath = "hosted"
	}
	isList := many && length == ""
	switch {
	case wordsOnly && (isList || !s.words):
		return f, 0, errors.New("a ticklite holds only numbers, integers, vecs, ids and arrays of them with a length: keep the rest in attributes")
	case isList:
		f.Type = s.list
		return f, countSize, nil
	case !many:
		f.Type = s.one
		return f, s.size, nil
	}
	n, err := strconv.ParseUint(length, 10, 16)
	if most := MaxRecord / s.size; err != nil || n < 1 || int(n) > most {
		return f, 0, fmt.Errorf("the length of this array must be 1 to %d", most)
	}
	f.Type = reflect.ArrayOf(int(n), s.one)
	return f, int(n) * s.size, nil
}

func isName(text string) bool {
	for i, c := range []byte(text) {
		letter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c != '_' && (c < '0' || c > '9')) {
			return false
		}
	}
	return text != "" && len(text) <= codec.MaxName
}
