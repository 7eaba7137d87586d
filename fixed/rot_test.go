package fixed

import "testing"

func TestRotationIsExactOnTheAxes(t *testing.T) {
	same(t, "Rotation", Rotation(0), Rot{One, 0})
	same(t, "Rotation", Rotation(HalfPi), Rot{0, One})
	same(t, "Rotation", Rotation(Pi), Rot{-One, 0})
	same(t, "Rotation", Rotation(TwoPi), Rot{One, 0})
}

func TestRotationMirrors(t *testing.T) {
	singles(10000, TwoPi, func(a Q32) {
		a = max(a, Min)
		same(t, "Rotation", Rotation(-a), Rotation(a).Inverse(), a)
	})
}

func TestRotRoundsOnce(t *testing.T) {
	samples(5000, func(c, s, x, y Q32) {
		r, v := Rot{c, s}, Vec{x, y}
		want := Vec{over(minus(times(c, x), times(s, y)), One), over(plus(times(s, x), times(c, y)), One)}
		same(t, "Apply", r.Apply(v), want, c, s, x, y)
		same(t, "Mul", r.Mul(Rot{x, y}), Rot{want.X, want.Y}, c, s, x, y)
		want = Vec{over(plus(times(c, x), times(s, y)), One), over(minus(times(c, y), times(s, x)), One)}
		same(t, "Unapply", r.Unapply(v), want, c, s, x, y)
	})
}

func TestAngleUndoesRotation(t *testing.T) {
	singles(2000, Pi, func(a Q32) {
		a %= Pi
		same(t, "within a step", (Rotation(a).Angle()-a).Abs() <= 1, true, a)
	})
}
