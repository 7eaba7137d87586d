package main

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestCheckPrintsALineForEachTrial(t *testing.T) {
	for _, solver := range solverNames() {
		got := succeed(t, "", "check", "--agents", "4", "--ticks", "20", "--seed", "7", "--jitter", "1ms", "--solver", solver)
		if !regexp.MustCompile(`^seed +7\n(.+ ok to tick 20\n){9}never given +mail, rally\nnever ran +courier\n$`).MatchString(got) {
			t.Errorf("%s:\n%s", solver, got)
		}
	}
}

func TestCheckGivesASeedThatJavaScriptCanHold(t *testing.T) {
	const seed = "18446744073709551615"
	if got := succeed(t, "", "check", doorScene, "--ticks", "2", "--seed", seed, "--json"); !regexp.MustCompile(`"seed":"` + seed + `"`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func TestCheckOfASceneAsJSON(t *testing.T) {
	var report simtest.Report
	if err := json.Unmarshal([]byte(succeed(t, "", "check", doorScene, "--ticks", "10", "--json")), &report); err != nil {
		t.Fatal(err)
	}
	if report.Seed == 0 || report.Finding != nil || len(report.Trials) != 9 || report.Trials[8].Tick != 10 {
		t.Errorf("%+v", report)
	}
}

type leaky struct{ Seen int64 }

var leakyCalls int64

func (l *leaky) Calculate(*ticklite.View) { leakyCalls++; l.Seen = leakyCalls }
func (l *leaky) Apply(*ticklite.Writer)   {}

// No scene file can hold such a fault, so this starts below the parser.
func TestCheckFailsOnAFinding(t *testing.T) {
	kind := ticklite.Define[leaky]("leaky")
	config := sim.Config{Definitions: []sim.Definition{kind}, Setup: func(w *ticklite.Writer) { kind.Add(w, leaky{}) }}
	for want, asJSON := range map[string]bool{`Blame: ticklite "leaky" #1`: false, `"leaky"`: true} {
		var stdout strings.Builder
		err := (&checkCmd{Ticks: 5, Seed: 9, JSON: asJSON}).check(&environment{ctx: t.Context(), stdout: &stdout}, game{config: config})
		rig.Mentions(t, err, "--seed 9")
		if _, failed := errors.AsType[failedCheck](err); !failed || !strings.Contains(stdout.String(), want) || json.Valid([]byte(stdout.String())) != asJSON {
			t.Errorf("got %#v and\n%s", err, &stdout)
		}
	}
}

func TestCheckRefusesBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--ticks 0":               "use 1 to",
		"--jitter 2s":             "use 0 to 1s",
		"--solver box2d":          "chipmunk",
		"--agents 0":              "--agents 0",
		"--agents 4 " + doorScene: "built-in arena",
		"gone.json":               "gone.json",
	} {
		got := invoke(t.Context(), "", strings.Fields("check "+args)...)
		if got.status != exitBadInput || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: %+v", args, got)
		}
	}
}

func TestAnInterruptedCheckGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := invoke(ctx, "", "check", doorScene); got.status != exitInterrupted || got.stdout != "" {
		t.Errorf("%+v", got)
	}
}
