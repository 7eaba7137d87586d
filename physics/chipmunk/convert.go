package chipmunk

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

func vector(v fixed.Vec) cp.Vector { return cp.Vector{X: v.X.Float64(), Y: v.Y.Float64()} }

// vec saturates and turns NaN to 0, where a bare conversion differs by CPU.
func vec(v cp.Vector) fixed.Vec {
	return fixed.Vec{X: fixed.FromFloat64(v.X), Y: fixed.FromFloat64(v.Y)}
}

// float is exact, since a Number has 53 bits and a narrower range of exponents.
func float(n scaled.Number) float64 {
	const bias, fractionBits = 1023, 52
	mantissa, exponent := n.Parts()
	return float64(mantissa) * math.Float64frombits(uint64(exponent+bias)<<fractionBits)
}
