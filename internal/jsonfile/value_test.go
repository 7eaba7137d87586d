package jsonfile_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

func TestNumbersAreExact(t *testing.T) {
	// This has 63 significant bits, so a float64 on the way would change it.
	if got := parse(t, "2147483647.00000000023283").Q32(0, 0, fixed.Max); got != math.MaxInt32<<32+1 {
		t.Errorf("got %d", int64(got))
	}
	for text, want := range map[string]uint64{
		"18446744073709551615": math.MaxUint64, "120.0": 120, "1.2E+2": 120, "1200e-1": 120, "0.05e2": 5, "-0.0": 0, "0": 0,
	} {
		if v := parse(t, text); v.Uint64(0, math.MaxUint64) != want || v.Err() != nil {
			t.Errorf("%s is not read as %d: %v", text, want, v.Err())
		}
	}
	for _, text := range []string{"18446744073709551616", "-1", "1.5", "1e-1", "1e99", "1e999999999999", `"1"`, "null"} {
		if v := parse(t, text); v.Uint64(0, math.MaxUint64) != 0 || v.Err() == nil {
			t.Errorf("%s is taken for a whole number", text)
		}
	}
}

func TestAllProblemsAreListedInFileOrder(t *testing.T) {
	root := parse(t, `{"list": [true, {"radus": 1}],
"on": 1, "on": 2,
"at": [1, 2, 3],
"a b": {}, "zzz": 0}`)
	o := root.Object().Only("list", "on", "at", "a b")
	o.Get("at").Vec(fixed.Max)
	o.Get("on").Bool(false)
	o.Get("a b").Object().Get("c").Need("1")
	items := o.Get("list").Items(2)
	items[1].Object().Only("center", "radius")
	const want = `f.json:1:18: list[1].radus: unknown key "radus": did you mean "radius"?
f.json:2:1: on: found 1: write true or false
f.json:2:10: on: the key appears twice in this object: keep one
f.json:3:1: at: found a list of 3: write two numbers, as in [1.5, -2]
f.json:4:1: ["a b"].c: it is missing: add it, as in "c": 1
f.json:4:12: zzz: unknown key "zzz": use one of "list", "on", "at", "a b"`
	if got := fmt.Sprint(root.Err()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if !items[0].Sound() || items[1].Sound() || root.Sound() {
		t.Error("a problem must spoil the values around it, and no others")
	}
}

func TestProblemsPastTheCapAreCounted(t *testing.T) {
	root := parse(t, "["+strings.Repeat("0,", jsonfile.MaxProblems+5)+"]")
	for _, v := range root.Items(100) {
		v.Text()
	}
	lines := strings.Split(fmt.Sprint(root.Err()), "\n")
	if len(lines) != jsonfile.MaxProblems+1 || !strings.Contains(lines[jsonfile.MaxProblems], "and 5 more") {
		t.Errorf("got %q", lines)
	}
}
