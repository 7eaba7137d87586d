package abi

import (
	"errors"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func TestNumbersAreGosEvenAtTheExtremes(t *testing.T) {
	values := []fixed.Q32{-1 << 63, fixed.Min, -fixed.One * 3 / 2, -1, 0, 1, fixed.One / 3, fixed.Int(7), fixed.Max}
	for _, a := range values {
		for _, b := range values {
			got := []fixed.Q32{FixedRatio(int64(a), int64(b)), FixedMul(a, b), FixedDiv(a, b), FixedAtan2(a, b), FixedPow(a, b), FixedHypot(a, b), FixedSqrt(a), FixedSin(a), FixedCos(a), FixedExp(a), FixedLog(a)}
			want := []fixed.Q32{fixed.Ratio(int64(a), int64(b)), a.Mul(b), a.Div(b), fixed.Atan2(a, b), a.Pow(b), fixed.Vec{X: a, Y: b}.Len(), a.Sqrt(), a.Sin(), a.Cos(), a.Exp(), a.Log()}
			if !slices.Equal(got, want) {
				t.Errorf("%v and %v gave %v, want %v", a, b, got, want)
			}
		}
	}
	for _, a := range values[1:] {
		var back fixed.Q32
		text := askTwice(t, func(out Out[byte]) error { return FixedFormat(a, out) })
		if err := FixedParse(string(text[:len(text)-1]), &back); err != nil || back != a {
			t.Errorf("%q read back as %v, with error %v", text, back, err)
		}
	}
	refusedWith(t, FixedParse("one", new(fixed.Q32)), Invalid, "one")
	if got := FixedHypot(FixedFromDouble(3e8), FixedFromDouble(-4e8)); got != fixed.Int(5e8) {
		t.Errorf("the hypotenuse is %v", got)
	}
}

func TestRandomNumbersAreGos(t *testing.T) {
	var r Random
	var bits uint64
	var die, wide, empty int64
	err := errors.Join(RandomStart(1, 2, 3, &r), RandomBits(&r, &bits), RandomBetween(&r, 1, 7, &die), RandomBetween(&r, -1<<63, 1<<63-1, &wide), RandomBetween(&r, 5, 4, &empty))
	want := fixed.NewRand(1, 2, 3)
	if err != nil || bits != want.Uint64() || die != 1+int64(want.IntN(6)) || wide != int64(want.Between(-1<<63, fixed.Max)) || empty != 5 {
		t.Errorf("drew %x, %d, %d and %d, with error %v", bits, die, wide, empty, err)
	}
}
