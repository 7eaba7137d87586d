package main

import (
	"fmt"
	"slices"
	"strings"
)

// A header is what shadowtick.h declares, in its order.
type header struct {
	source    string
	aliases   []alias
	enums     []enum
	records   []record
	callbacks []function
	functions []function
}

// An alias is a typedef of an integer.
type alias struct{ name, base string }

type enum []constant

type constant struct {
	name  string
	value int64
}

type record struct {
	name        string
	fields      []field
	size, align int
}

type field struct {
	name, kind   string
	length       int // of an array, or 0
	offset, size int
}

type function struct {
	name, result string
	doc          string
	threads      string // any, host or writer
	params       []param
}

type param struct {
	name, kind                  string
	pointer, constant, optional bool
}

// scalarSizes has the size, which is also the alignment, of each type that the header builds on.
var scalarSizes = map[string]int{"char": 1, "uint8_t": 1, "int32_t": 4, "uint32_t": 4, "int64_t": 8, "uint64_t": 8, "double": 8}

// base looks through a typedef of an integer.
func (h *header) base(kind string) string {
	if i := slices.IndexFunc(h.aliases, func(a alias) bool { return a.name == kind }); i >= 0 {
		return h.aliases[i].base
	}
	return kind
}

func (h *header) record(kind string) *record {
	if i := slices.IndexFunc(h.records, func(r record) bool { return r.name == kind }); i >= 0 {
		return &h.records[i]
	}
	return nil
}

func (h *header) isCallback(kind string) bool {
	return slices.ContainsFunc(h.callbacks, func(f function) bool { return f.name == kind })
}

// layOut places the fields. Padding is refused because 32-bit and 64-bit compilers would disagree about it.
func (h *header) layOut(r *record) error {
	for i := range r.fields {
		f := &r.fields[i]
		size := scalarSizes[h.base(f.kind)]
		align := size
		if inner := h.record(f.kind); inner != nil {
			size, align = inner.size, inner.align
		}
		if size == 0 {
			return fmt.Errorf("%s.%s has the type %s: use a fixed-width one", r.name, f.name, f.kind)
		}
		if r.size%align != 0 {
			return fmt.Errorf("%s has hidden padding before %s: add a reserved field", r.name, f.name)
		}
		f.offset, f.size = r.size, size*max(f.length, 1)
		r.size, r.align = r.size+f.size, max(r.align, align)
	}
	if r.size == 0 || r.size%r.align != 0 {
		return fmt.Errorf("%s has hidden padding at its end: add a reserved field", r.name)
	}
	return nil
}

// A role says what a run of C parameters stands for.
type role int

const (
	scalar   role = iota
	text          // const char *
	pointer       // to one value
	items         // const T *, count
	out           // T *, capacity, count *
	callback      // function, user
)

type argument struct {
	role   role
	params []param
}

// arguments groups a function's parameters by the header's conventions.
func (h *header) arguments(f function) (list []argument) {
	for rest := f.params; len(rest) > 0; {
		p, next := rest[0], ""
		if len(rest) > 1 && !rest[1].pointer {
			next = rest[1].name
		}
		r, n := pointer, 1
		switch {
		case h.isCallback(p.kind):
			r, n = callback, 2
		case !p.pointer:
			r = scalar
		case p.constant && p.kind == "char":
			r = text
		case p.constant && (next == "size" || strings.HasSuffix(next, "_count")):
			r, n = items, 2
		case next == "capacity":
			r, n = out, 3
		}
		list, rest = append(list, argument{r, rest[:n]}), rest[n:]
	}
	return list
}

// declaration spells a parameter in C.
func (p param) declaration() string {
	s := p.kind + " "
	if p.constant {
		s = "const " + s
	}
	if p.pointer {
		s += "*"
	}
	return s + p.name
}

// list spells each item, with commas between.
func list[T any](items []T, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, ", ")
}

// camel turns st_get_json or ST_SET_ANGLE into GetJson or SetAngle, with the given words in capitals.
func camel(name string, capitals ...string) string {
	var s string
	for word := range strings.SplitSeq(strings.TrimPrefix(strings.ToLower(name), "st_"), "_") {
		n := 1
		if slices.Contains(capitals, word) {
			n = len(word)
		}
		s += strings.ToUpper(word[:n]) + word[n:]
	}
	return s
}
