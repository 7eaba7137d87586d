package main

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
)

// object is a variable, a struct of columns, or the gathered elements of a table.
// Nothing is stored until the end, so what is in memory can always be read again.
type object struct {
	// values has what was assigned, by offset.
	values map[int64]any
	// mask has the lanes in which the object was made, or is nil for all.
	mask *node
	// base is the register that points to columns or to a table.
	base string
	// index is the column that chose the elements, which are of a size.
	index *place
	size  int64
}

// place is a part of an object. It is also the value of a pointer, and of a struct.
type place struct {
	*object
	offset int64
	kind   types.Type
}

type laneIndex struct{}

// table is a slice of structs, which are gathered in rows of four int32s.
type table struct {
	base    string
	element types.Type
}

func (t *tracer) variable(kind types.Type) place {
	return place{&object{values: map[int64]any{}, mask: t.mask}, 0, kind}
}

func (t *tracer) columns(base string, kind types.Type) place {
	o := &object{values: map[int64]any{}, base: base}
	t.outside = append(t.outside, o)
	return place{o, 0, kind}
}

func (t *tracer) gather(from table, index place) place {
	if t.TypesSizes.Sizeof(from.element)%16 != 0 || index.base == "" || index.values[index.offset] != nil {
		panic("only an unchanged column can index a slice, and only one of whole 16-byte rows")
	}
	for _, o := range t.outside {
		if o.base == from.base && *o.index == index {
			return place{o, 0, from.element}
		}
	}
	p := t.columns(from.base, from.element)
	p.index, p.size = &index, t.TypesSizes.Sizeof(from.element)
	return p
}

// row returns the four fields from an offset in gathered elements.
func (t *tracer) row(o *object, offset int64) [4]*node {
	var rows [4]*node
	for lane := range rows {
		rows[lane] = t.emit(o.addresses(lane) + fmt.Sprintf("VMOVDQU %d(%s)(AX*8), {xd}; VINSERTI128 $1, %[1]d(%[2]s)(BX*8), {d}, {d}", offset, o.base))
	}
	return t.transpose(rows)
}

// addresses leaves in AX and BX an eighth of the offsets of a lane's element, and of the
// fourth after it.
func (o *object) addresses(lane int) string {
	at := o.index.offset + 4*int64(lane)
	return fmt.Sprintf("IMUL3L $%d, %d(%s), AX; IMUL3L $%[1]d, %[4]d(%[3]s), BX; ", o.size/8, at, o.index.base, at+16)
}

// parts returns the fields or elements of p, if it has any.
func (t *tracer) parts(p place) (parts []place) {
	switch kind := p.kind.Underlying().(type) {
	case *types.Struct:
		fields := slices.Collect(kind.Fields())
		for i, offset := range t.TypesSizes.Offsetsof(fields) {
			parts = append(parts, place{p.object, p.offset + offset, fields[i].Type()})
		}
	case *types.Array:
		for i := range kind.Len() {
			parts = append(parts, place{p.object, p.offset + i*t.TypesSizes.Sizeof(kind.Elem()), kind.Elem()})
		}
	}
	return parts
}

func (t *tracer) read(p place) any {
	switch {
	case len(t.parts(p)) > 0:
		snapshot := t.variable(p.kind)
		t.write(snapshot, p)
		return snapshot
	case p.values[p.offset] != nil:
		return p.values[p.offset]
	case p.index != nil:
		return t.row(p.object, p.offset&^15)[p.offset%16/4]
	case p.base == "":
		return t.words(0)
	}
	// Reading the odd lanes runs 4 bytes over, so a struct must not end in a column.
	v := t.memory(fmt.Sprintf("%d(%s)", p.offset, p.base))
	v.odd = t.memory(fmt.Sprintf("%d(%s)", p.offset+4, p.base))
	return v
}

func (t *tracer) write(p place, v any) {
	if parts := t.parts(p); len(parts) > 0 {
		for i, from := range t.parts(v.(place)) {
			t.write(parts[i], t.read(from))
		}
		return
	}
	if t.mask != p.mask {
		v = t.pick(t.mask, v.(*node), t.read(p).(*node))
	}
	p.values[p.offset] = v
}

func (t *tracer) writeBack() {
	var stores []func()
	for _, o := range t.outside {
		offsets := slices.Sorted(maps.Keys(o.values))
		for i, offset := range offsets {
			if o.index == nil {
				v := t.final(o, offset)
				stores = append(stores, func() { t.emit(fmt.Sprintf("VMOVDQU {0}, %d(%s)", offset, o.base), v) })
			} else if start := offset &^ 15; i == 0 || offsets[i-1] < start {
				fields := [4]*node{t.final(o, start), t.final(o, start+4), t.final(o, start+8), t.final(o, start+12)}
				stores = append(stores, func() { t.scatter(o, start, fields) })
			}
		}
	}
	for _, store := range stores {
		store()
	}
}

// final returns a value that no store can change.
func (t *tracer) final(o *object, offset int64) *node {
	v := t.read(place{o, offset, types.Typ[types.Int32]}).(*node)
	if v.home != "" {
		return t.emit("VMOVDQU {m0}, {d}", v)
	}
	return v
}

func (t *tracer) scatter(o *object, offset int64, fields [4]*node) {
	for lane, row := range t.transpose(fields) {
		t.emit(o.addresses(lane)+fmt.Sprintf("VMOVDQU {x0}, %d(%s)(AX*8); VEXTRACTI128 $1, {0}, %[1]d(%[2]s)(BX*8)", offset, o.base), row)
	}
}
