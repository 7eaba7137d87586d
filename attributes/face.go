package attributes

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/store"
)

// columnFace and cellFace are the state.Values of an Attribute and a Global.
type (
	columnFace[T any] struct {
		rows  *store.Table[row[T]]
		codec *codec.Codec[T]
	}
	cellFace[T any] struct {
		cell  *store.Cell[T]
		codec *codec.Codec[T]
	}
)

func (f columnFace[T]) Append(dst []byte, at *store.Snapshot, id entity.ID) ([]byte, bool) {
	if r := f.rows.In(at).At(id.Slot()); r.Entity == id && id != 0 {
		return f.codec.Append(dst, &r.Value), true
	}
	return dst, false
}

func (f columnFace[T]) Changed(before, after *store.Snapshot, visit func(entity.ID) bool) {
	was, now := f.rows.In(before), f.rows.In(after)
	eachChanged(was.Against(now), visit, func(slot int) (_, _ entity.ID, same bool) {
		a, b := was.At(slot), now.At(slot)
		return a.Entity, b.Entity, f.codec.Equal(&a.Value, &b.Value)
	})
}

func (f cellFace[T]) Append(dst []byte, at *store.Snapshot, _ entity.ID) ([]byte, bool) {
	return f.codec.Append(dst, f.cell.In(at)), true
}

func (f cellFace[T]) Changed(before, after *store.Snapshot, visit func(entity.ID) bool) {
	if a, b := f.cell.In(before), f.cell.In(after); a != b && !f.codec.Equal(a, b) {
		visit(0)
	}
}

// eachChanged is state.Values.Changed, given a way to compare who holds a value in
// one slot, and what.
func eachChanged(pages store.Difference, visit func(entity.ID) bool, compare func(slot int) (was, now entity.ID, same bool)) {
	store.EachChanged(func(index int) bool {
		for i := range store.PageRows {
			was, now, same := compare(index*store.PageRows + i)
			if was != now && was != 0 && !visit(was) || now != 0 && (was != now || !same) && !visit(now) {
				return false
			}
		}
		return true
	}, pages)
}
