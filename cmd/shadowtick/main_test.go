package main

import (
	"context"
	"strings"
	"testing"
)

const (
	cratesScene = "../../examples/scenes/crates.json"
	doorScene   = "../../examples/scenes/door.json"
)

type transcript struct {
	status         int
	stdout, stderr string
}

func invoke(ctx context.Context, stdin string, args ...string) transcript {
	var stdout, stderr strings.Builder
	status := execute(&environment{ctx, strings.NewReader(stdin), &stdout, &stderr}, args)
	return transcript{status, stdout.String(), stderr.String()}
}

// succeed returns the output of a command that must pass without a warning.
func succeed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := invoke(t.Context(), stdin, args...)
	if got.status != exitOK || got.stderr != "" {
		t.Fatalf("%v: %+v", args, got)
	}
	return got.stdout
}

func TestHelpIsAResult(t *testing.T) {
	for args, want := range map[string]string{
		"--help": "demo", "run --help": "--realtime", "query -h": "--lag",
		"run -h": "Key for random numbers", "verify --help": "has another seed", "verify -h": "has another solver",
	} {
		if got := succeed(t, "", strings.Fields(args)...); !strings.Contains(got, want) {
			t.Errorf("%s: no %s in %s", args, want, got)
		}
	}
}

func TestBadUsageExitsWithTwo(t *testing.T) {
	for _, test := range [][2]string{
		{"", "--help"},
		{"rnu", `did you mean "run"`},
		{"run --tick 1", `"--ticks"`},
		{"run --ticks=-1", "--ticks -1 is out of range"},
		{"run --workers 1000", "use 0 to 256"},
		{"run --jitter 2s", "use 0 to 1s"},
		{"run --solver box2d", "chipmunk"},
		{"run --agents 0", "--agents 0"},
		{"run --agents 1000000", "1000000 agents"},
		{"run --agents 4 " + doorScene, "built-in arena"},
		{"run gone.json", "gone.json: "},
		{"run ../../testdata/cases/queries.jsonl", "queries.jsonl:2:1: "},
		{"query", "<scene-or-save>"},
		{"query --lag 70000 " + doorScene, "use 0 to 65536"},
	} {
		got := invoke(t.Context(), "", strings.Fields(test[0])...)
		if got.status != exitBadInput || got.stdout != "" || !strings.Contains(got.stderr, test[1]) {
			t.Errorf("%q: got %+v, want %q", test[0], got, test[1])
		}
	}
}
