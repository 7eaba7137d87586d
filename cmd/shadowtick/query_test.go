package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const acrossTheDoor = `{"op": "cast", "from": [0, 0], "to": [16, 0]}` + "\n"

func decodeAnswers(t *testing.T, text string) (answers []map[string]any) {
	t.Helper()
	for line := range strings.Lines(text) {
		var answer map[string]any
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		answers = append(answers, answer)
	}
	return answers
}

// expectAnswers lets an answer have more fields than are wanted.
func expectAnswers(t *testing.T, gotText, wantText string) {
	t.Helper()
	got, want := decodeAnswers(t, gotText), decodeAnswers(t, wantText)
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("got %d answers, want %d", len(got), len(want))
	}
	for i := range want {
		maps.DeleteFunc(got[i], func(key string, _ any) bool { return want[i][key] == nil })
		if diff := cmp.Diff(want[i], got[i], cmpopts.EquateApprox(0, 0.0001)); diff != "" {
			t.Errorf("answer %d (-want +got):\n%s", i+1, diff)
		}
	}
}

func TestTheReferenceCases(t *testing.T) {
	const dir = "../../testdata/cases/"
	read := func(name string) string {
		data, err := os.ReadFile(dir + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	for _, flags := range []string{"", "--ticks 20 --lag 7", "--ticks 100 --lag 60"} {
		got := succeed(t, read("queries.jsonl"), strings.Fields("query "+dir+"scene.json "+flags)...)
		expectAnswers(t, got, read("answers.jsonl"))
	}
}

func TestARealmAnswersAsTheLiveWorldDid(t *testing.T) {
	ask := func(ticks, lag int) string {
		return succeed(t, acrossTheDoor+`{"op": "nearest", "point": [5, -5]}`, "query", doorScene, fmt.Sprint("--ticks=", ticks), fmt.Sprint("--lag=", lag))
	}
	expectAnswers(t, ask(120, 0), `{"body": "door"}`+"\n"+`{"distance": 4.9}`)
	expectAnswers(t, ask(120, 12), `{"body": "target"}`+"\n"+`{"distance": 5.1}`)
	for _, lag := range []int{1, 12, 100, 200} {
		if got, want := ask(120, lag), ask(max(120-lag, 0), 0); got != want {
			t.Errorf("lag %d: got %swant %s", lag, got, want)
		}
	}
}

func TestFilters(t *testing.T) {
	got := succeed(t, `{"op": "cast", "from": [0, 0], "to": [16, 0], "sensors": true}
		{"op": "cast", "from": [0, 0], "to": [16, 0], "layers": [0]}
		{"op": "cast", "from": [9, 0], "to": [1, 6]}
		{"op": "cast", "from": [9, 0], "to": [1, 6], "skip_inside": true}
		{"op": "nearest", "point": [5, 3], "layers": [1]}
		{"op": "overlap", "position": [9, 0], "shape": {"kind": "circle", "radius": 0}}`, "query", doorScene)
	expectAnswers(t, got, `{"body": "tripwire", "fraction": 0.125}
		{"hit": false}
		{"body": "target", "fraction": 0, "point": [9, 0], "inside": true}
		{"body": "door", "inside": false}
		{"body": "target", "distance": 4}
		{"bodies": ["target"]}`)
}

func TestABadLineGetsOneAnswerAndTheRestGoOn(t *testing.T) {
	for _, test := range [][2]string{
		{`cast`, "invalid literal"},
		{`[`, "each whole value on one line"},
		{`{}`, "op: it is missing"},
		{`{"op": "cats"}`, `did you mean "cast"`},
		{`{"op": "cast", "form": [0, 0]}`, `did you mean "from"`},
		{`{"op": "cast", "from": [1e6, 0], "to": [0, 0]}`, "from[0]: 1e6 is out of range"},
		{`{"op": "cast", "from": [0, 0], "to": [0, 0], "radius": -1}`, "radius: -1"},
		{`{"op": "nearest", "point": [0, 0], "within": -1}`, "within: -1"},
		{`{"op": "nearest", "point": [0, 0], "layers": []}`, "layers: the list is empty"},
		{`{"op": "overlap"}`, "shape: it is missing"},
		{`{"op": "overlap", "shape": {"kind": "box", "size": [0, 1]}}`, "shape.size: "},
	} {
		got := invoke(t.Context(), acrossTheDoor+"\n"+test[0]+"\n"+acrossTheDoor, "query", doorScene)
		answers := decodeAnswers(t, got.stdout)
		if got.status != exitBadInput || len(answers) != 3 || answers[2]["body"] != "target" {
			t.Fatalf("%s: got %+v", test[0], got)
		}
		message := fmt.Sprint(answers[1]["error"])
		if !strings.HasPrefix(message, "stdin:3:") || !strings.Contains(message, test[1]) || got.stderr != message+"\n1 of 3 queries could not be read\n" {
			t.Errorf("%s: got %+v, want %q", test[0], got, test[1])
		}
	}
}

func TestQueryAnswersOnAnOpenPipeUntilInterrupted(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	status := make(chan int)
	go func() { status <- execute(&environment{ctx, stdin, stdout, io.Discard}, []string{"query", doorScene}) }()
	lines := bufio.NewScanner(answers)
	for range 3 {
		fmt.Fprint(questions, acrossTheDoor)
		lines.Scan()
		expectAnswers(t, lines.Text(), `{"body": "target", "fraction": 0.5}`)
	}
	interrupt()
	if got := <-status; got != exitInterrupted {
		t.Errorf("the status is %d", got)
	}
	_ = questions.Close()
}
