package attributes

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Number is a sized integer or a fixed-point number.
type Number interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Add adds to an entity's value, counting none as zero. The sum stops at ± the
// type's greatest value. It does nothing if the entity is dead. From a batch,
// prefer it to Get and Set: it adds to the value at issue, not to the one seen.
// A Check method of T does not see the sum.
func Add[T Number](w access.Writer, x Attribute[T], id entity.ID, delta T) {
	if live, ok := w.(*ticklite.Writer); ok {
		if s := state.ShortcutOf(live, x.definition); s.Def == x.definition && s.Has(id.Slot()) && id != 0 {
			r := (*row[T])(s.Row(id.Slot(), unsafe.Sizeof(row[T]{})))
			if sum := r.Value + delta; r.Entity == id && sum != ^greatest[T]() && (sum < r.Value) == (delta < 0) {
				r.Value = sum
				return
			}
		}
	}
	add(w, x.definition, id, delta)
}

func add[T any](w access.Writer, d *definition, id entity.ID, delta T) {
	a := state.Writing(w)
	c := columnIn(a, d)
	c.add.(*state.Verb[T]).Do(a, id, delta)
	c.leaveShortcut(w, a, d)
}

// AddGlobal is Add for a Global.
func AddGlobal[T Number](w access.Writer, x Global[T], delta T) {
	a := state.Writing(w)
	columnIn(a, x.definition).add.(*state.Verb[T]).Do(a, 0, delta)
}

func greatest[T Number]() T {
	if ^T(0) < 0 {
		return ^(T(1) << (8*unsafe.Sizeof(T(0)) - 1))
	}
	return ^T(0)
}

// saturatingSum keeps a signed sum within ±greatest, as package fixed does.
func saturatingSum[T Number](a, b T) T {
	switch sum, most := a+b, greatest[T](); {
	case b > 0 && sum < a:
		return most
	case b < 0 && (sum > a || sum == ^most):
		return -most
	default:
		return sum
	}
}

// isNumber reports whether the types of a kind are a Number.
func isNumber(kind reflect.Kind) bool {
	return kind >= reflect.Int8 && kind <= reflect.Int64 || kind >= reflect.Uint8 && kind <= reflect.Uint64
}

// addTo adds to a Number of some kind, or returns false if total is nil.
func addTo(total unsafe.Pointer, kind reflect.Kind, delta unsafe.Pointer) bool {
	if total == nil {
		return false
	}
	switch kind {
	case reflect.Int8:
		addAs[int8](total, delta)
	case reflect.Int16:
		addAs[int16](total, delta)
	case reflect.Int32:
		addAs[int32](total, delta)
	case reflect.Int64:
		addAs[int64](total, delta)
	case reflect.Uint8:
		addAs[uint8](total, delta)
	case reflect.Uint16:
		addAs[uint16](total, delta)
	case reflect.Uint32:
		addAs[uint32](total, delta)
	default:
		addAs[uint64](total, delta)
	}
	return true
}

func addAs[N Number](total, delta unsafe.Pointer) {
	*(*N)(total) = saturatingSum(*(*N)(total), *(*N)(delta))
}
