package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/bench"
)

const pythonScene = "../../examples/python/scene.json"

func TestBenchCadence(t *testing.T) {
	plot := filepath.Join(t.TempDir(), "plot.svg")
	args := "bench cadence --agents 4 --ticks 64 --rate 100 --width 2-4 --width 8 --lag 0,2 --think own,fixed:35ms --budget 0.7% --json --svg"
	got := invoke(t.Context(), "", append(strings.Fields(args), plot)...)
	var report bench.Report
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || got.status != exitOK || !strings.HasPrefix(got.stderr, "trial 1 of 14: ") {
		t.Fatalf("got %+v, %v", got, err)
	}
	if s := report.Series; len(s) != 4 || s[0].Trials[3].Think.Max == 0 || s[1].Narrowest != 4 || s[3].Narrowest != 8 || report.Budget != 0.007 {
		t.Errorf("got %+v", report)
	}
	if drawn, err := os.ReadFile(plot); err != nil || !strings.Contains(string(drawn), "fixed:35ms") {
		t.Errorf("the plot is %q, %v", drawn, err)
	}
}

func TestBenchCadenceOnScenesThatRunNothing(t *testing.T) {
	for scene, system := range map[string]string{cratesScene: `"idle"`, pythonScene: `"pilot"`} {
		got := invoke(t.Context(), "", "bench", "cadence", scene, "--think", "fixed:20ms", "--ticks", "64")
		if got.status != exitOK || !strings.Contains(got.stdout, system) || !strings.Contains(got.stdout, "Width 3, with a delay of 25.00 ms") {
			t.Errorf("%s: got %+v", scene, got)
		}
	}
}

// interrupter cancels a command when it first reports progress.
type interrupter context.CancelFunc

func (i interrupter) Write(p []byte) (int, error) {
	i()
	return len(p), nil
}

func TestBenchCadenceInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var stdout strings.Builder
	if status := execute(&environment{ctx, nil, &stdout, interrupter(cancel)}, []string{"bench", "cadence"}); status != exitInterrupted || stdout.Len() > 0 {
		t.Errorf("got status %d and %q", status, stdout.String())
	}
}

func TestBenchCadenceRefusesBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--width 8-2":                     "2-8,16",
		"--width 1-99999999999":           "up to 1024",
		"--width 0":                       "use 1 to 1024",
		"--width 4 --lag 4":               "Width of 5 or more",
		"--think slow":                    "fixed:20ms",
		"--budget 5":                      "0% to 100%",
		"--ticks 0":                       "use 1 to",
		"--system pilot":                  `["ai"]`,
		"--svg gone/plot.svg":             "folder that exists",
		doorScene + " --svg " + doorScene: "overwrite the scene",
		pythonScene:                       "--allow-exec",
		pythonScene + " --think fixed:1ms --realtime": "--allow-exec",
	} {
		got := invoke(t.Context(), "", strings.Fields("bench cadence "+args)...)
		if got.status != exitBadInput || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %+v, want %q", args, got, want)
		}
	}
}
