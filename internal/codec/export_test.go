package codec

import "reflect"

// ForBigEndian compiles the plan that a big-endian CPU uses. It is right on any CPU.
func ForBigEndian[T any]() (*Codec[T], error) {
	raw, err := compile(reflect.TypeFor[T](), false)
	return &Codec[T]{raw}, err
}
