package fixed

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"testing"
)

// appendResults appends the result of every arithmetic and random function.
func appendResults(out []Q32, a, b, c, d Q32) []Q32 {
	v, w, rot, small := Vec{a, b}, Vec{c, d}, Rotation(c), a%(24*One)
	r := NewRand(uint64(a), uint64(b), uint64(c))
	p, q := a.Q16(), b.Q16()
	out = append(out, Int(int(int32(a))), Ratio(int64(a), int64(b)), a.Add(b), a.Sub(b), a.Mul(b), a.Div(b), a.MulDiv(b, c),
		a.Abs(), a.Sqrt(), a.Floor(), a.Ceil(), a.Round(), Q32(a.Int()), a.Clamp(b, c), a.Lerp(b, c), a.Portion(int(b&7), int(c&15)),
		a.Sin(), a.Cos(), a.Tan(), (a % One).Asin(), (a % One).Acos(), Atan2(a, b), small.Exp(), a.Log(),
		a.Pow(b), small.Pow(b%(8*One)), small.Pow(b%8*One), Q32(math.Float64bits(a.Float64())),
		FromFloat64(a.Float64()/8), FromFloat64(math.Float64frombits(uint64(a))),
		v.Dot(w), v.Cross(w), v.Len(), v.Dist(w), v.Angle(), rot.Angle(), rot.Mul(rot).Cos, rot.Mul(rot).Sin, rot.Inverse().Sin,
		Q32(r.Uint64()), Q32(r.IntN(int(int32(d)))), r.Q32(), r.Between(a, b))
	if r.Chance(d) {
		out = append(out, One)
	}
	for _, u := range [...]Vec{v.Add(w), v.Sub(w), v.Neg(), v.Scale(c), v.Perp(), v.Unit(), v.Lerp(w, small), v.ClampLen(c),
		rot.Apply(v), rot.Unapply(v), r.Direction()} {
		out = append(out, u.X, u.Y)
	}
	for _, s := range [...]Q16{p, p.Add(q), p.Sub(q), p.Mul(q), p.Div(q), p.MulDiv(q, c.Q16()), p.Abs(), p.Sqrt(),
		p.Floor(), p.Ceil(), p.Round(), p.Clamp(q, c.Q16()), p.Lerp(q, c.Q16()), p.Portion(1, 3), Q16(p.Int())} {
		out = append(out, s.Q32())
	}
	return out
}

// Saves and replays depend on every bit of these results. The hash must be the
// same on every CPU and in every release.
func TestPinnedResults(t *testing.T) {
	const want = "ab1482902fc9d6988c66847229cc101e"
	hash := sha256.New()
	var results []Q32
	var buf []byte
	samples(10000, func(a, b, c, d Q32) {
		parsed, _ := Parse(fmt.Sprintf("%de%d", a, int64(b)%20)) // out of range hashes as 0
		results = append(appendResults(results[:0], a, b, c, d), parsed)
		buf = fmt.Append(buf[:0], a, a.Q16())
		for _, r := range results {
			buf = binary.LittleEndian.AppendUint64(buf, uint64(r))
		}
		hash.Write(buf)
	})
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:16]); got != want {
		t.Errorf("results hash to %s, want %s", got, want)
	}
}

func TestArithmeticDoesNotAllocate(t *testing.T) {
	out := make([]Q32, 0, 128)
	same(t, "allocations", testing.AllocsPerRun(10, func() { out = appendResults(out[:0], Pi, -Half, One, 3) }), 0)
}
