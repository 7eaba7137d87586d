package fixed

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// MaxTextLen is the length in bytes of the longest number that can be parsed.
const MaxTextLen = 128

// Parse returns the Q32 nearest to a decimal such as "-1.25", ".5" or "3e-4",
// halves away from zero. It refuses a number outside [Min, Max].
func Parse(s string) (Q32, error) { return parseDecimal(s, 32) }

// MustParse is [Parse] for literals: it panics on an error.
func MustParse(s string) Q32 {
	a, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return a
}

// String returns the shortest decimal that parses back to a.
func (a Q32) String() string { return string(appendDecimal(make([]byte, 0, 24), a, 32)) }

// MarshalText returns the text of [Q32.String].
func (a Q32) MarshalText() ([]byte, error) { return appendDecimal(nil, a, 32), nil }

// UnmarshalText reads what [Parse] does. An error leaves a as it was.
func (a *Q32) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*a = parsed
	}
	return err
}

// MarshalJSON returns a as a JSON number.
func (a Q32) MarshalJSON() ([]byte, error) { return a.MarshalText() }

// UnmarshalJSON reads a JSON number. An error or null leaves a as it was.
func (a *Q32) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return a.UnmarshalText(data)
}

// String returns the shortest decimal that parses back to a.
func (a Q16) String() string { return string(appendDecimal(make([]byte, 0, 16), Q32(a), 16)) }

// MarshalText returns the text of [Q16.String].
func (a Q16) MarshalText() ([]byte, error) { return appendDecimal(nil, Q32(a), 16), nil }

// UnmarshalText reads the nearest Q16, under the rules of [Parse]. An error leaves a as it was.
func (a *Q16) UnmarshalText(text []byte) error {
	parsed, err := parseDecimal(string(text), 16)
	if err == nil {
		*a = Q16(parsed)
	}
	return err
}

// MarshalJSON returns a as a JSON number.
func (a Q16) MarshalJSON() ([]byte, error) { return a.MarshalText() }

// UnmarshalJSON reads a JSON number. An error or null leaves a as it was.
func (a *Q16) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return a.UnmarshalText(data)
}

// appendDecimal appends the shortest decimal that rounds to raw / 2^point.
func appendDecimal(b []byte, raw Q32, point uint) []byte {
	if raw < 0 {
		b = append(b, '-')
	}
	one := uint64(1) << point
	b = strconv.AppendUint(b, magnitude(raw)>>point, 10)
	fraction := magnitude(raw) & (one - 1)
	if fraction == 0 {
		return b
	}
	for scale := uint64(10); ; scale *= 10 {
		hi, lo := bits.Mul64(fraction, scale)
		rest := lo & (one - 1)
		// Stop once the nearest multiple of 1/scale is within half a step.
		if 2*min(rest, one-rest) < scale {
			digits := hi<<(64-point) | lo>>point + rest>>(point-1)
			// Adding scale keeps the leading zeros; its 1 becomes the point.
			at := len(b)
			b = strconv.AppendUint(b, scale+digits, 10)
			b[at] = '.'
			return b
		}
	}
}

// parseDecimal returns s * 2^point to the nearest, in a format with as many
// whole bits as fractional ones.
func parseDecimal(s string, point uint) (Q32, error) {
	if len(s) > MaxTextLen {
		return 0, fmt.Errorf("fixed: a number of %d bytes is over the limit of %d: write fewer digits", len(s), MaxTextLen)
	}
	unsigned, sign := cutSign(s)
	digits, wholeDigits, ok := splitDecimal(unsigned)
	if !ok {
		return 0, fmt.Errorf("fixed: %#q is not a number: write a decimal without quotes, such as -1.25 or 3e-4", s)
	}
	digit := func(i int) uint64 {
		if i < 0 || i >= len(digits) {
			return 0
		}
		return uint64(digits[i] - '0')
	}
	limit := uint64(1) << (point - 1)
	var whole, halfSteps uint64
	for i := range wholeDigits {
		whole = min(whole*10+digit(i), limit)
	}
	// Nested floor divisions equal a single one, so this loses nothing.
	for i := len(digits) - 1; i >= wholeDigits; i-- {
		halfSteps = (halfSteps + digit(i)<<(point+1)) / 10
	}
	m := whole<<point + (halfSteps+1)/2
	if m >= limit<<point {
		return 0, fmt.Errorf("fixed: %s is out of range: a Q%d lies strictly between -%d and %d", s, point, limit, limit)
	}
	return withSign(m, sign), nil
}

// splitDecimal returns the digits of an unsigned decimal, and how many places
// from their start the point lies once the exponent is applied.
func splitDecimal(s string) (digits string, wholeDigits int, ok bool) {
	exponent := 0
	if at := strings.IndexAny(s, "eE"); at >= 0 {
		text, sign := cutSign(s[at+1:])
		if !isDigits(text) {
			return "", 0, false
		}
		for _, c := range text {
			// Past this cap, every number is zero or out of range.
			exponent = min(exponent*10+int(c-'0'), 2*MaxTextLen)
		}
		s, exponent = s[:at], exponent*int(sign)
	}
	whole, fraction, _ := strings.Cut(s, ".")
	digits = whole + fraction
	return digits, len(whole) + exponent, isDigits(digits)
}

func cutSign(s string) (rest string, sign Q32) {
	if rest, ok := strings.CutPrefix(s, "-"); ok {
		return rest, -1
	}
	return strings.TrimPrefix(s, "+"), 1
}

func isDigits(s string) bool { return s != "" && strings.TrimLeft(s, "0123456789") == "" }
