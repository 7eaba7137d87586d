package codec

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// Conversion turns the canonical bytes of one type into those of a later
// version of it. Fields match by name: a new one is zero, and one that is gone
// is dropped. An integer may change size while its values fit, a Q16 may become
// a Q32, and an array may change length.
type Conversion struct {
	// Changes describes each difference between the types.
	Changes []string

	rename  func(path string) (string, bool)
	convert converter
}

// converter appends the new form of the value at the front of src, which its old
// type has accepted.
type converter func(dst, src []byte) ([]byte, error)

// NewConversion plans a conversion. name starts the path of each field, and
// rename gives the new name of the field at an old path, if it has one.
func NewConversion(name string, from, to *Type, rename func(path string) (string, bool)) (_ *Conversion, err error) {
	c := &Conversion{rename: rename}
	c.convert, err = c.plan(name, from, to)
	return c, err
}

// Append appends the new form of a value that the old type's Skip has accepted.
func (c *Conversion) Append(dst, value []byte) ([]byte, error) { return c.convert(dst, value) }

func (c *Conversion) note(format string, args ...any) {
	c.Changes = append(c.Changes, fmt.Sprintf(format, args...))
}

func (c *Conversion) plan(path string, from, to *Type) (converter, error) {
	switch {
	case from.kind == KindStruct && to.kind == KindStruct:
		return c.planStruct(path, from, to)
	case from.kind == to.kind && from.elem != nil:
		return c.planItems(path, from, to)
	case from.kind == to.kind:
		return func(dst, src []byte) ([]byte, error) { return append(dst, src...), nil }, nil
	case from.kind.integer() && to.kind.integer(), from.kind == KindQ16 && to.kind == KindQ32:
		c.note("%s changed from %v to %v", path, from, to)
		return func(dst, src []byte) ([]byte, error) { return resize(dst, src, path, from.kind, to.kind) }, nil
	}
	return nil, fmt.Errorf("%s was %v and is now %v, which cannot hold the old values: give it a new name, so that they are dropped", path, from, to)
}

func (c *Conversion) planStruct(path string, from, to *Type) (converter, error) {
	sources, converters := slices.Repeat([]int{-1}, len(to.fields)), make([]converter, len(to.fields))
	for i, old := range from.fields {
		at := path + "." + old.Name
		name, renamed := c.rename(at)
		// A rename is for saves from before it. In a later one the new name is taken.
		if renamed = renamed && !slices.ContainsFunc(from.fields, func(f Field) bool { return f.Name == name }); !renamed {
			name = old.Name
		}
		j := slices.IndexFunc(to.fields, func(f Field) bool { return f.Name == name })
		switch {
		case renamed && (j < 0 || sources[j] >= 0):
			return nil, fmt.Errorf("%s cannot be renamed to %q: name a field of the new type that no other is renamed to", at, name)
		case j < 0:
			c.note("%s is gone, and its values were dropped", at)
			continue
		case renamed:
			c.note("%s is now %s", at, name)
		}
		var err error
		if converters[j], err = c.plan(at, old.Type, to.fields[j].Type); err != nil {
			return nil, err
		}
		sources[j] = i
	}
	for j, f := range to.fields {
		if sources[j] < 0 {
			c.note("%s.%s is new, and starts at zero", path, f.Name)
		}
	}
	values := make([][]byte, len(from.fields))
	return func(dst, src []byte) (_ []byte, err error) {
		for i, f := range from.fields {
			values[i], src = f.Type.split(src, 1)
		}
		for j := 0; j < len(to.fields) && err == nil; j++ {
			if sources[j] < 0 {
				dst = append(dst, make([]byte, to.fields[j].Type.size)...)
			} else {
				dst, err = converters[j](dst, values[sources[j]])
			}
		}
		return dst, err
	}, nil
}

func (c *Conversion) planItems(path string, from, to *Type) (converter, error) {
	if from.length != to.length {
		c.note("%s changed from %d items to %d", path, from.length, to.length)
	}
	item, err := c.plan(path, from.elem, to.elem)
	items := func(dst, src []byte, n int) (_, rest []byte, err error) {
		for i := 0; i < n && err == nil; i++ {
			if len(dst) > maxConverted {
				return nil, nil, fmt.Errorf("%s would grow past the limit of %d bytes: make its items smaller", path, maxConverted)
			}
			var value []byte
			value, src = from.elem.split(src, 1)
			dst, err = item(dst, value)
		}
		return dst, src, err
	}
	return func(dst, src []byte) (_ []byte, err error) {
		switch from.kind {
		case KindArray:
			dst, _, err = items(dst, src, min(from.length, to.length))
			dst = append(dst, make([]byte, max(0, to.length-from.length)*to.elem.size)...)
		case KindList:
			n, rest := readCount(src)
			dst, _, err = items(append(dst, src[:countSize]...), rest, n)
		default:
			dst, err = convertGrid(dst, src, items)
		}
		return dst, err
	}, err
}

const maxConverted = 256 << 20

// convertGrid leaves out a page that the conversion made all zero.
func convertGrid(dst, src []byte, items func(dst, src []byte, n int) ([]byte, []byte, error)) (_ []byte, err error) {
	dst = append(dst, src[:gridHeaderSize]...)
	countAt, kept := len(dst)-countSize, uint32(0)
	pages, src := readCount(src[gridHeaderSize-countSize:])
	for range pages {
		start := len(dst)
		if dst, src, err = items(append(dst, src[:countSize]...), src[countSize:], PageCells); err != nil {
			return nil, err
		}
		if allZero(dst[start+countSize:]) {
			dst = dst[:start]
		} else {
			kept++
		}
	}
	binary.LittleEndian.PutUint32(dst[countAt:], kept)
	return dst, nil
}

func (k Kind) integer() bool { return strings.Contains(string(k), "int") }
func (k Kind) signed() bool  { return k[0] != 'u' }

// widen returns the bits of a number, extended by its sign if it has one.
func (k Kind) widen(src []byte) uint64 {
	var raw [8]byte
	spare := 64 - 8*copy(raw[:k.width()], src)
	bits := binary.LittleEndian.Uint64(raw[:])
	if k.signed() {
		return uint64(int64(bits<<spare) >> spare)
	}
	return bits
}

func resize(dst, src []byte, path string, from, to Kind) ([]byte, error) {
	bits := from.widen(src)
	if from == KindQ16 {
		bits <<= 16
	}
	raw := binary.LittleEndian.AppendUint64(make([]byte, 0, 8), bits)[:to.width()]
	if to.widen(raw) != bits || from.signed() != to.signed() && int64(bits) < 0 {
		value := new(big.Int).SetUint64(bits)
		if from.signed() {
			value.SetInt64(int64(bits))
		}
		return nil, fmt.Errorf("%s holds %v, which does not fit its new type %s: use a wider one", path, value, to)
	}
	return append(dst, raw...), nil
}
