package codec

import (
	"bytes"
	"fmt"
	"math"
	"strings"
)

// Difference is one place where two values differ.
type Difference struct {
	// Path is text such as "Path[3].X" or "Map[12,40]". It is empty for a
	// value that has no parts.
	Path string
	// A and B are JSON. An item that only one list has is null in the other.
	A, B string
}

// Diff returns the first limit differences between two values' canonical
// bytes, in encoding order. Grids of different sizes give one difference, at
// "Map.size".
func Diff(t *Type, a, b []byte, limit int) ([]Difference, error) {
	if err := t.checkWhole(a); err != nil {
		return nil, fmt.Errorf("first value: %w", err)
	}
	if err := t.checkWhole(b); err != nil {
		return nil, fmt.Errorf("second value: %w", err)
	}
	d := differ{limit: limit}
	if !d.done() && !bytes.Equal(a, b) {
		d.value(t, "", a, b)
	}
	if d.out.full() {
		return nil, longJSON()
	}
	return d.found, nil
}

type differ struct {
	limit int
	found []Difference
	out   jsonWriter // all the text so far, so that one limit covers it
}

func (d *differ) done() bool { return len(d.found) >= d.limit || d.out.full() }

func (d *differ) report(path, a, b string) {
	d.out.put(path)
	d.found = append(d.found, Difference{strings.TrimPrefix(path, "."), a, b})
}

func (d *differ) text(t *Type, value []byte) string {
	if len(value) == 0 {
		return "null"
	}
	start := len(d.out.text)
	d.out.value(t, value)
	return string(d.out.text[start:])
}

// next compares the values at the front of a and b, and returns what follows
// them. It builds a path only for values that differ.
func (d *differ) next(t *Type, path func() string, a, b []byte) (restA, restB []byte) {
	a, restA = t.split(a, min(len(a), 1))
	b, restB = t.split(b, min(len(b), 1))
	switch {
	case d.done() || bytes.Equal(a, b):
	case len(a) == 0 || len(b) == 0:
		d.report(path(), d.text(t, a), d.text(t, b))
	default:
		d.value(t, path(), a, b)
	}
	return restA, restB
}

// value takes the bytes of two whole values that differ.
func (d *differ) value(t *Type, path string, a, b []byte) {
	switch t.kind {
	case KindStruct:
		for _, f := range t.stored {
			a, b = d.next(f.Type, func() string { return path + "." + f.Name }, a, b)
		}
	case KindVec:
		q32 := &Type{kind: KindQ32, size: 8, free: true}
		for _, axis := range []string{".X", ".Y"} {
			a, b = d.next(q32, func() string { return path + axis }, a, b)
		}
	case KindList:
		d.items(t.elem, path, a[countSize:], b[countSize:])
	case KindArray:
		d.items(t.elem, path, a, b)
	case KindGrid:
		d.grid(t.elem, path, a, b)
	default:
		d.report(path, d.text(t, a), d.text(t, b))
	}
}

func (d *differ) items(t *Type, path string, a, b []byte) {
	for i := 0; len(a)+len(b) > 0 && !d.done(); i++ {
		a, b = d.next(t, func() string { return path + itemStep(i) }, a, b)
	}
}

func (d *differ) grid(t *Type, path string, a, b []byte) {
	size, _ := readExtent(a)
	if other, _ := readExtent(b); other != size {
		d.report(path+".size", cellStep(int(size.Width), int(size.Height)), cellStep(int(other.Width), int(other.Height)))
		return
	}
	a, b = a[gridHeaderSize:], b[gridHeaderSize:]
	for len(a)+len(b) > 0 && !d.done() {
		index := min(nextPage(a), nextPage(b))
		var pageA, pageB []byte
		pageA, a = takePage(t, a, index)
		pageB, b = takePage(t, b, index)
		left, top := size.Corner(index)
		for i := range PageCells {
			pageA, pageB = d.next(t, func() string { return path + cellStep(left+i%PageSide, top+i/PageSide) }, pageA, pageB)
		}
	}
}

func nextPage(pages []byte) int {
	if len(pages) == 0 {
		return math.MaxInt
	}
	index, _ := readCount(pages)
	return index
}

// takePage returns zero cells if the next page is a later one.
func takePage(t *Type, pages []byte, index int) (cells, rest []byte) {
	if nextPage(pages) != index {
		return make([]byte, PageCells*t.size), pages
	}
	return t.split(pages[countSize:], PageCells)
}
