package attributes

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// columnFace and cellFace are the state.Values of an Attribute and a Global.
type (
	columnFace struct{ *column }
	cellFace   struct{ *column }
)

func (f columnFace) Append(dst []byte, at *store.Snapshot, id entity.ID) ([]byte, bool) {
	if value := f.find(at, id); value != nil {
		return f.codec.Append(dst, value), true
	}
	return dst, false
}

func (f columnFace) Changed(before, after *store.Snapshot, visit func(entity.ID) bool) {
	eachChanged(f.rows.Between(before, after), visit, func(slot int) (_, _ entity.ID, same bool) {
		a, b := f.rows.At(before, slot), f.rows.At(after, slot)
		return *(*entity.ID)(a), *(*entity.ID)(b), f.codec.Equal(valueIn(a), valueIn(b))
	})
}

func (f cellFace) Append(dst []byte, at *store.Snapshot, _ entity.ID) ([]byte, bool) {
	return f.codec.Append(dst, f.rows.At(at, 0)), true
}

func (f cellFace) Changed(before, after *store.Snapshot, visit func(entity.ID) bool) {
	if a, b := f.rows.At(before, 0), f.rows.At(after, 0); a != b && !f.codec.Equal(a, b) {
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
