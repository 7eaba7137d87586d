package frozen

import (
	"strings"
	"testing"
)

func TestOnlyALossCounts(t *testing.T) {
	const released = `{"tick": 9007199254740993, "rows": [{"a": true}], "time": {"laps": [1, 2]}} {"n": null}`
	for _, c := range []struct{ old, changed, loss string }{
		{`"tick"`, `"more": 1, "tick"`, ""},
		{`"a": true`, `"b": 1, "a": true`, ""},
		{"[1, 2]", "[7]", ""},
		{"[1, 2]", "null", ""},
		{"true", "null", "[0].rows[0].a was true and is null"},
		{"993", "992", "[0].tick was 9007199254740993 and is 9007199254740992"},
		{`"a"`, `"b"`, "[0].rows[0].a is gone"},
		{"true}", "true}, {}", "[0].rows had 1 items and has 2"},
		{"[1, 2]", `["1"]`, `[0].time.laps[0] was 1 and is "1"`},
		{"[1, 2]", "[]", "[0].time.laps had 2 items and has 0"},
		{` {"n": null}`, "", " had 2 items and has 1"},
		{`"n": null`, "", "[1].n is gone"},
		{"null", "nil", "is not JSON"},
		{released, "", "is not JSON"},
	} {
		got := strings.Join(Losses([]byte(released), []byte(strings.Replace(released, c.old, c.changed, 1)), "time"), "\n")
		if !strings.Contains(got, c.loss) || c.loss == "" && got != "" {
			t.Errorf("with %q got %q, want %q", c.changed, got, c.loss)
		}
	}
}
