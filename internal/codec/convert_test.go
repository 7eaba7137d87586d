package codec_test

import (
	"math"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

// converted returns "" if from becomes want, and otherwise what went wrong.
func converted[A, B any](from A, want B) string {
	a, _ := codec.For[A]()
	b, _ := codec.For[B]()
	conversion, err := codec.NewConversion("x", a.Schema(), b.Schema(), func(string) (string, bool) { return "", false })
	if err != nil {
		return err.Error()
	}
	got, err := conversion.Append(nil, a.Append(nil, &from))
	if err != nil {
		return err.Error()
	}
	if string(got) != string(b.Append(nil, &want)) {
		return "other bytes"
	}
	return ""
}

func TestConversionsKeepValuesOrRefuse(t *testing.T) {
	type before struct{ Kept, Gone uint8 }
	type after struct {
		New  string
		Kept int32
	}
	for i, c := range []struct{ got, want string }{
		{converted(int8(-5), int64(-5)), ""},
		{converted(uint8(200), int16(200)), ""},
		{converted(int64(-128), int8(-128)), ""},
		{converted(fixed.Q16(-3<<15), -3*fixed.Half), ""},
		{converted([2]int8{1, 2}, [3]int16{1, 2}), ""},
		{converted([2]string{"a", "b"}, [1]string{"a"}), ""},
		{converted(plain.ListOf(before{1, 2}, before{3, 4}), plain.ListOf(after{Kept: 1}, after{Kept: 3})), ""},
		{converted(plain.NewGrid[before](99, 99).With(plain.Pt(1, 1), before{Gone: 1}).With(plain.Pt(70, 70), before{Kept: 2}), plain.NewGrid[after](99, 99).With(plain.Pt(70, 70), after{Kept: 2})), ""},
		{converted(uint8(200), int8(0)), "x holds 200"},
		{converted(int8(-1), uint64(0)), "x holds -1"},
		{converted(uint64(math.MaxUint64), int64(0)), "x holds 18446744073709551615"},
		{converted(fixed.One, fixed.Q16(0)), "x was q32 and is now q16"},
	} {
		if !strings.HasPrefix(c.got, c.want) || c.want == "" && c.got != "" {
			t.Errorf("case %d gives %q, want %q", i, c.got, c.want)
		}
	}
}
