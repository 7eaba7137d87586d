package fixed

import "testing"

// The benchmarks measure throughput on operands within ±1024, with more random
// signs than a branch predictor can learn. Each has its own loop, so that the
// operation is inlined as it would be in use.
const operandCount = 1 << 16

var sink Q32

func operands(b *testing.B) *[operandCount]Vec {
	r, in := NewRand(1, 2, 3), new([operandCount]Vec)
	for i := range in {
		in[i] = Vec{r.Between(-1024*One, 1024*One), r.Between(-1024*One, 1024*One)}
	}
	b.ResetTimer()
	return in
}

func sum(v Vec) Q32 { return v.X + v.Y }

func BenchmarkAdd(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += v.X.Add(w.X)
	}
	sink = total
}

func BenchmarkMul(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += v.X.Mul(w.X)
	}
	sink = total
}

func BenchmarkDiv(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += v.X.Div(w.X)
	}
	sink = total
}

func BenchmarkSqrt(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v := in[uint16(i)]
		total += v.X.Abs().Sqrt()
	}
	sink = total
}

func BenchmarkScale(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += sum(v.Scale(w.X))
	}
	sink = total
}

func BenchmarkDot(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += v.Dot(w)
	}
	sink = total
}

func BenchmarkCross(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += v.Cross(w)
	}
	sink = total
}

func BenchmarkLen(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v := in[uint16(i)]
		total += v.Len()
	}
	sink = total
}

func BenchmarkUnit(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v := in[uint16(i)]
		total += sum(v.Unit())
	}
	sink = total
}

func BenchmarkApply(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v, w := in[uint16(i)], in[uint16(i+1)]
		total += sum(Rot{w.X >> 10, w.Y >> 10}.Apply(v))
	}
	sink = total
}

func BenchmarkRotation(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		r := Rotation(in[uint16(i)].X)
		total += r.Cos + r.Sin
	}
	sink = total
}

func BenchmarkAtan2(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v := in[uint16(i)]
		total += v.Angle()
	}
	sink = total
}

func BenchmarkExp(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v := in[uint16(i)]
		total += (v.X >> 6).Exp()
	}
	sink = total
}

func BenchmarkLog(b *testing.B) {
	in, total := operands(b), Q32(0)
	for i := range b.N {
		v := in[uint16(i)]
		total += v.X.Abs().Log()
	}
	sink = total
}
