package fixed

// Rot is a rotation, counter-clockwise when y points up. Its zero value is not
// a rotation: the identity is Rotation(0).
type Rot struct{ Cos, Sin Q32 }

// Rotation returns the rotation by angle radians, each part within 0.51 steps
// for every angle. Rotation(0) is exactly {One, 0}, and Rotation(-a) is exactly
// Rotation(a).Inverse().
func Rotation(angle Q32) Rot {
	cos, sin := cosSin(turns(angle))
	return Rot{nearest(cos), withSign(uint64(nearest(sin)), angle)}
}

// nearest rounds 2.62 to a Q32, halves away from zero.
func nearest(a Q32) Q32 { return (a + 1<<29 + a>>63) >> 30 }

// Apply returns v rotated by r. Each component is rounded once, toward zero.
func (r Rot) Apply(v Vec) Vec {
	// Cross and Dot, written out because they are too large to be inlined.
	aHi, aLo := product(r.Cos, v.X)
	bHi, bLo := product(r.Sin, v.Y)
	x := narrow(sub128(aHi, aLo, bHi, bLo))
	aHi, aLo = product(r.Sin, v.X)
	bHi, bLo = product(r.Cos, v.Y)
	return Vec{x, narrow(add128(aHi, aLo, bHi, bLo))}
}

// Unapply returns v rotated by the inverse of r, rounded like [Rot.Apply].
func (r Rot) Unapply(v Vec) Vec {
	// Seen in a mirror that swaps the axes, a rotation turns the other way.
	v = r.Apply(Vec{v.Y, v.X})
	return Vec{v.Y, v.X}
}

// Mul returns the rotation by both r and s. Rounding shrinks a long chain of
// products, so keep an angle for anything that turns every tick.
func (r Rot) Mul(s Rot) Rot {
	v := r.Apply(Vec{s.Cos, s.Sin})
	return Rot{v.X, v.Y}
}

// Inverse returns the rotation that undoes r.
func (r Rot) Inverse() Rot { return Rot{r.Cos, -r.Sin} }

// Angle returns the angle of r, in [-Pi, Pi].
func (r Rot) Angle() Q32 { return Atan2(r.Sin, r.Cos) }
