package attributes

import (
	"reflect"
	"unsafe"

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
func Add[T Number](w Writer, x Attribute[T], id entity.ID, delta T) {
	if live, ok := w.(*ticklite.Writer); ok {
		if s := state.ShortcutOf(live, x.definition); s.Def == x.definition && s.Has(id.Slot()) && id != 0 {
			r := rowIn[T](s, id)
			if sum := r.Value + delta; r.Entity == id && sum != ^greatest[T]() && (sum < r.Value) == (delta < 0) {
				r.Value = sum
				return
			}
		}
	}
	x.add(w, id, delta)
}

func (x Attribute[T]) add(w Writer, id entity.ID, delta T) {
	a := state.Writing(w)
	c := x.in(a)
	c.add.Do(a, id, delta)
	x.leaveShortcut(w, a, c)
}

// AddGlobal is Add for a Global.
func AddGlobal[T Number](w Writer, x Global[T], delta T) {
	a := state.Writing(w)
	x.in(a).add.Do(a, 0, delta)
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

// sumOf returns saturatingSum for a T that is a Number, and otherwise nil.
func sumOf[T any]() func(a, b T) T {
	switch reflect.TypeFor[T]().Kind() {
	case reflect.Int8:
		return sumAs[T, int8]
	case reflect.Int16:
		return sumAs[T, int16]
	case reflect.Int32:
		return sumAs[T, int32]
	case reflect.Int64:
		return sumAs[T, int64]
	case reflect.Uint8:
		return sumAs[T, uint8]
	case reflect.Uint16:
		return sumAs[T, uint16]
	case reflect.Uint32:
		return sumAs[T, uint32]
	case reflect.Uint64:
		return sumAs[T, uint64]
	default:
		return nil
	}
}

// sumAs needs N to be the underlying type of T.
func sumAs[T any, N Number](a, b T) T {
	sum := saturatingSum(*(*N)(unsafe.Pointer(&a)), *(*N)(unsafe.Pointer(&b)))
	return *(*T)(unsafe.Pointer(&sum))
}
