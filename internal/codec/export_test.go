package codec

// ForBigEndian compiles the plan that a big-endian CPU uses. It is right on any CPU.
func ForBigEndian[T any]() (*Codec[T], error) { return compile[T](false) }
