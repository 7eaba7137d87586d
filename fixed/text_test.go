package fixed

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"
)

// checkParse compares both formats with exact rational arithmetic.
func checkParse(t *testing.T, s string) {
	t.Helper()
	value, ok := new(big.Rat).SetString(s)
	if !ok {
		t.Fatalf("math/big cannot read %q", s)
	}
	for _, point := range []uint{16, 32} {
		want := new(big.Int).Lsh(new(big.Int).Abs(value.Num()), point+1)
		want.Rsh(plus(want.Quo(want, value.Denom()), wide(1)), 1)
		fits := want.BitLen() < int(2*point)
		got, err := parseDecimal(s, point)
		if fits != (err == nil) || fits && int64(got) != want.Int64()*int64(value.Sign()) {
			t.Fatalf("%s as Q%d = %d, %v; want magnitude %v", s, point, got, err, want)
		}
	}
}

func TestParseRoundsToNearest(t *testing.T) {
	for _, s := range []string{"0", "-0", "+1", ".5", "5.", "007", "1E+3", "0e999", "1e-999", "1e999", "2147483648", "-2147483648",
		"2147483647.9999999998", "2147483647.9999999999", "32767.99999", "-32767.999995", "18446744073709551617",
		"0." + strings.Repeat("0", 120) + "1e125", "1" + strings.Repeat("0", 120) + "e-125"} {
		checkParse(t, s)
	}
	singles(700, One, func(a Q32) {
		checkParse(t, fmt.Sprintf("%de%d", a, int64(a)%23-10))
		tie := add(exact(a), quo(exact(1), num(2)))
		checkParse(t, tie.Text('f', 33))
		checkParse(t, sub(tie, quo(exact(1), num(1<<60))).Text('f', 60))
		checkParse(t, add(tie, quo(exact(1), num(1<<60))).Text('e', 60))
	})
	same(t, "vast exponent", MustParse("1e-99999999999999999999"), 0)
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for cause, texts := range map[string][]string{
		"not a number": {"", "-", ".", "e5", "1e", "1e+", "--1", "-+1", "1.2.3", "1e2e3", "1e.5", " 1", "1 ", "1_0", "0x1", "1/2", "NaN", "٣", `"1"`},
		"out of range": {"3e9", "-2147483648", "1e99999999999999999999"},
		"limit of 128": {strings.Repeat("0", MaxTextLen+1)},
	} {
		for _, s := range texts {
			a := One
			if err := a.UnmarshalText([]byte(s)); err == nil || !strings.Contains(err.Error(), cause) || a != One {
				t.Errorf("%q gave %v, %v; want %q and no change", s, a, err, cause)
			}
		}
	}
	defer func() { same(t, "MustParse panics", recover() != nil, true) }()
	MustParse("one")
}

func TestStringIsTheShortestThatParsesBack(t *testing.T) {
	check := func(s string, raw Q32, point uint) {
		if got, err := parseDecimal(s, point); err != nil || got != raw {
			t.Fatalf("%d prints as %s, which parses to %d, %v", raw, s, got, err)
		}
		if _, fraction, ok := strings.Cut(s, "."); ok {
			shorter := blank().SetMantExp(num(int64(raw)), -int(point)).Text('f', len(fraction)-1)
			if got, err := parseDecimal(shorter, point); err == nil && got == raw {
				t.Fatalf("%d prints as %s, but %s would do", raw, s, shorter)
			}
		}
	}
	singles(3000, One, func(a Q32) {
		a = max(a, Min)
		check(a.String(), a, 32)
		check(a.Q16().String(), Q32(a.Q16()), 16)
	})
	for _, s := range []string{"0", "-3", "0.1", "-0.05", "123456.789", "0.0000000002"} {
		same(t, "String", MustParse(s).String(), s)
	}
}

func TestJSON(t *testing.T) {
	type pair struct {
		A Q32
		B Q16
	}
	var got pair
	want := pair{Max, -One16 / 4}
	for _, text := range []string{`{"A":21474836479999999998e-10,"B":-2.5E-1}`, `{"A":null,"B":null}`} {
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("Unmarshal(%s) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{`{"A":"1"}`, `{"A":true}`, `{"B":32768}`, `{"B":[1]}`} {
		if err := json.Unmarshal([]byte(text), &got); err == nil || got != want {
			t.Errorf("Unmarshal(%s) = %v, %v; want an error and no change", text, got, err)
		}
	}
	if data, err := json.Marshal(want); err != nil || string(data) != `{"A":2147483647.9999999998,"B":-0.25}` {
		t.Errorf("Marshal = %s, %v", data, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-12.5e-3")
	f.Fuzz(func(t *testing.T, s string) {
		a, err := Parse(s)
		if err != nil {
			return
		}
		same(t, "round trip", MustParse(a.String()), a)
		// math/big expands the exponent, so keep it short.
		if _, exponent, _ := strings.Cut(strings.ToLower(s), "e"); len(exponent) <= 4 {
			checkParse(t, s)
		}
	})
}
