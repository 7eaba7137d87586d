package jsonfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/shadowtick/shadowtick/fixed"
)

// Bool returns true or false.
func (v *Value) Bool(fallback bool) bool {
	if !v.is(Bool, "true or false") {
		return fallback
	}
	return v.literal() == "true"
}

// Text returns a string, by default the empty one.
func (v *Value) Text() string {
	if !v.is(String, "text in double quotes") {
		return ""
	}
	return v.node.Value.(hujson.Literal).String()
}

// Choice returns the index of a string among names, or -1 if it is absent or
// wrong. The noun says what they are names of.
func (v *Value) Choice(noun string, names ...string) int {
	name := v.Text()
	if v.Kind() != String {
		return -1
	}
	i := slices.Index(names, name)
	if i < 0 {
		v.Unknown(noun, name, names)
	}
	return i
}

// Int returns a whole number from lo to hi, which are not negative. It is 0 by default.
func (v *Value) Int(lo, hi int) int { return int(v.Uint64(uint64(lo), uint64(hi))) }

// Uint64 is Int for the full range.
func (v *Value) Uint64(lo, hi uint64) uint64 {
	if !v.is(Number, "a whole number without quotes") {
		return 0
	}
	n, ok := Whole(v.literal())
	if !ok || n < lo || n > hi {
		v.Failf("found %s: use a whole number from %d to %d", v.describe(), lo, hi)
		return 0
	}
	return n
}

// Whole reads a decimal number that is whole and not negative. It takes 120.0 and
// 1.2e2, which is how many exporters write 120.
func Whole(literal string) (uint64, bool) {
	mantissa, exponentText, scaled := strings.Cut(strings.ToLower(literal), "e")
	var exponent int64
	if scaled {
		var err error
		if exponent, err = strconv.ParseInt(exponentText, 10, 8); err != nil {
			return 0, false
		}
	}
	units, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(units+fraction, "0")
	zeros := len(units) + int(exponent) - len(digits)
	if digits == "" || digits == "-" {
		return 0, true
	}
	if zeros < 0 {
		return 0, false
	}
	n, err := strconv.ParseUint(digits+strings.Repeat("0", zeros), 10, 64)
	return n, err == nil
}

// Scalar is JSON, but gives a whole number with no point or exponent.
func (v *Value) Scalar() []byte {
	if v.Kind() == Number {
		digits := strings.TrimPrefix(v.literal(), "-")
		if n, ok := Whole(digits); ok {
			return strconv.AppendUint([]byte(strings.TrimSuffix(v.literal(), digits)), n, 10)
		}
	}
	return v.JSON()
}

// Q32 returns the fixed-point number nearest to what was written, from lo to hi.
func (v *Value) Q32(fallback, lo, hi fixed.Q32) fixed.Q32 {
	if !v.is(Number, "a number without quotes") {
		return fallback
	}
	if len(v.literal()) > fixed.MaxTextLen {
		v.Failf("the number is over the limit of %d characters: write fewer digits", fixed.MaxTextLen)
		return fallback
	}
	n, err := fixed.Parse(v.literal())
	if err != nil || n < lo || n > hi {
		v.Failf("%s is out of range: use %v to %v", v.describe(), lo, hi)
		return fallback
	}
	return n
}

// Vec returns a pair [x, y], each within ±limit. It is zero by default.
func (v *Value) Vec(limit fixed.Q32) fixed.Vec {
	const remedy = "two numbers, as in [1.5, -2]"
	if !v.is(Array, remedy) {
		return fixed.Vec{}
	}
	xy := v.Items(MaxValues)
	if len(xy) != 2 {
		v.Failf("found a list of %d: write %s", len(xy), remedy)
		return fixed.Vec{}
	}
	return fixed.Vec{X: xy[0].Q32(0, -limit, limit), Y: xy[1].Q32(0, -limit, limit)}
}
