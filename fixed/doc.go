// Package fixed provides numbers that give the same bits on every CPU:
// fixed-point scalars, vectors, rotations and random streams.
//
// Make a [Q32] with [Int], [Ratio] or [MustParse], and use its methods:
//
//	speed := fixed.MustParse("4.5")
//	step := fixed.V(3, 4).Unit().Scale(speed.Div(fixed.Int(120)))
//
// A Q32 is an integer that counts steps of 2^-32, which sets two traps. The
// product of two is a.Mul(b), never a*b; and a bare 5 is five steps, where
// Int(5) is five.
//
// Arithmetic rounds toward zero, so that mirrored motion stays mirrored, and
// saturates at [Min] and [Max]. Text and the transcendental functions round to
// the nearest. Error bounds are given in steps. No arithmetic panics or allocates.
package fixed
