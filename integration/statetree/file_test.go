package statetree

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
)

var registry = Registry{
	Named("clock", clock), Named("mood", mood), Named("gamble", gamble), Named("shout", shout), Named("alarm", Event{}),
	WithParameters("phase", phase), WithParameters("earn", earn),
}

func guardFile(t testing.TB) string {
	data, err := os.ReadFile("testdata/guard.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(text string) (*Tree[facts], error) {
	return Parse[facts](brain, registry, "guard.json", []byte(text))
}

func TestAFileAndGoBuildTheSameTree(t *testing.T) {
	want := rig.Steps(t, rig.New(t, watch(guard(t))), watchTicks)
	for _, text := range list(guardFile(t), "\ufeff// a comment\r\n"+strings.ReplaceAll(guardFile(t), "\n", "\r\n")) {
		tree, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(rig.Steps(t, rig.New(t, watch(tree)), watchTicks), want) {
			t.Error("the hashes differ")
		}
	}
}

func TestEachMistakeIsReportedOnceOnItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, line, want string }{
		{`"to": "alert"`, `"to": "alret"`, "5", `unknown state "alret": did you mean "alert"?`},
		{`"shout"`, `"shuot"`, "16", `unknown task "shuot": did you mean "shout"?`},
		{`"phase"`, `"phaze"`, "12", `unknown condition "phaze": did you mean "phase"?`},
		{`"mood"`, `"mod"`, "25", `unknown utility "mod": did you mean "mood"?`},
		{`"clock"`, `"clok"`, "2", `unknown evaluator "clok": did you mean "clock"?`},
		{`"alarm"`, `"alram"`, "5", `unknown event "alram": did you mean "alarm"?`},
		{`"period"`, `"perod"`, "12", `unknown field "perod": did you mean "Period"?`},
		{`"reactive"`, `"reactiv"`, "22", `unknown key "reactiv": did you mean "reactive"?`},
		{`"random"`, `"randm"`, "9", `did you mean "random"?`},
		{`"delay"`, `"dealy"`, "11", `did you mean "delay"?`},
		{`, "at": 8`, ``, "12", `the field "At" is missing`},
		{`"at": 8`, `"at": 8.5`, "12", `8.5`},
		{`{"earn": 0.1}`, `{"earn": null}`, "15", `found null`},
		{`{"earn": 0.1}`, `"earn"`, "15", `needs parameters`},
		{`"shout"`, `{"shout": 1}`, "16", `takes no parameters`},
		{`"shout"`, `{"shout": 1, "earn": 2}`, "16", `one name is needed`},
		{`"north"`, `"süd"`, "16", `already a state "süd"`},
		{`"name": "north", `, ``, "15", `it is missing`},
		{`, "to": "alert"`, ``, "5", `it is missing`},
		{`"ticks": 12, `, ``, "11", `needs its ticks`},
		{`"ticks": 12`, `"ticks": 0`, "11", `from 1 to`},
		{`-2`, `-2.5`, "5", `whole number`},
		{`{"name": "north", "utility": 2.5, "tasks": [{"earn": 0.1}]}`, `"north"`, "15", `a state is needed`},
	} {
		_, err := parse(strings.Replace(guardFile(t), c.old, c.new, 1))
		rig.Mentions(t, err, "guard.json:"+c.line+":", c.want)
		if strings.Contains(err.Error(), "\n") {
			t.Errorf("one mistake gave several problems:\n%v", err)
		}
	}
}

func TestFilesThatHoldNoTree(t *testing.T) {
	for text, want := range map[string]string{
		``: "empty", `[]`: "found a list", `{}`: "root: it is missing", `{"root": 1}`: "found 1", `{"root": {`: "ends too soon",
		strings.Repeat(" ", MaxFileBytes+1): "limit of 1 MiB",
		`{"root": ` + strings.Repeat(`{"name": "a", "children": [`, MaxDepth+1) + strings.Repeat(`]}`, MaxDepth+1) + `}`: "16 deep",
	} {
		_, err := parse(text)
		rig.Mentions(t, err, "guard.json", want)
	}
}

func TestABadRegistryIsRefused(t *testing.T) {
	_, err := Parse[facts](brain, Registry{
		Named("mood", mood), Named("mood", mood), Named("not", clock), Named("stray", Task[int]{}),
		WithParameters("float", func(float64) task { return task{} }),
	}, "guard.json", nil)
	rig.Mentions(t, err, "utility is listed twice", "combine conditions", "Task[int]", `"float"`)
}

func FuzzParse(f *testing.F) {
	f.Add(guardFile(f))
	f.Add(`{"root": {"name": "r", "children": [{"name": "a", "transitions": [{"on": "condition", "to": "b"}]}, {"name": "b"}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := parse(text)
		if err != nil {
			rig.Mentions(t, err, "guard.json")
			return
		}
		s := rig.New(t, watch(tree))
		for range 16 {
			if err := s.StepWait(t.Context()); err != nil && !errors.Is(err, ErrLoop) && !strings.Contains(err.Error(), "waiting events") {
				t.Fatal(err)
			}
		}
	})
}
