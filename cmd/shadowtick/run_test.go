package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

func runSummary(t *testing.T, args string) (result summary) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, "", strings.Fields("run --json "+args)...)), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRunPrintsExactNumbersInIDOrder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.json")
	const text = `{"rate": 64, "entities": [{"name": "no body"}], "bodies": [
		{"name": "z<", "position": [99999.000000001, 0], "velocity": [0, 2], "spin": 0.5}, {"type": "static"}]}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	got := succeed(t, "", "run", path, "--ticks", "64", "--json", "--bodies")
	const want = `{"tick":64,"hash":"H","windows":0,"requests":0,"stalls":0,"late":0,"dropped":0,"failures":0,"bodies":[` +
		`{"name":"z<","position":[99999.000000001,2],"angle":0.5,"velocity":[0,2],"spin":0.5},` +
		`{"name":"1v1","position":[0,0],"angle":0,"velocity":[0,0],"spin":0}]}` + "\n"
	hash := regexp.MustCompile(`[0-9a-f]{16}`).FindString(got)
	if strings.Replace(got, hash, "H", 1) != want {
		t.Errorf("got  %swant %s", got, want)
	}
	table := strings.Join(strings.Fields(succeed(t, "", "run", path, "--ticks", "64", "--bodies")), " ")
	if !strings.HasPrefix(table, "tick 64 hash "+hash) || !strings.Contains(table, "z< 99999.000000001 2 0.5 0 2 0.5") {
		t.Errorf("the table is %s", table)
	}
}

func TestOnlyTheRulesChangeTheArenasHash(t *testing.T) {
	const arena = "--agents 8 --ticks 24 "
	want := runSummary(t, arena)
	if want.Tick != 24 || want.Windows != 3 || want.Requests == 0 || want.Bodies != nil {
		t.Errorf("got %+v", want)
	}
	for flags, same := range map[string]bool{
		"--workers 1": true, "--workers 8 --jitter 1ms": true, "--realtime": true, "--seed 7": false, "--agents 10": false,
	} {
		if got := runSummary(t, arena+flags); (got.Hash == want.Hash) != same {
			t.Errorf("%s: got hash %s beside %s", flags, got.Hash, want.Hash)
		}
	}
}

func TestTheBallReachesTheCrates(t *testing.T) {
	if before := runSummary(t, cratesScene+" --bodies --realtime --ticks 0"); before.Tick != 0 || before.Bodies[3].Position[0] != fixed.Int(2) {
		t.Errorf("got %+v", before)
	}
	if after := runSummary(t, cratesScene+" --bodies"); after.Tick != 600 || after.Bodies[3].Position[0] < fixed.Ratio(9, 4) {
		t.Errorf("got %+v", after)
	}
}

func TestAnInterruptedRunStillReports(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	for _, mode := range []string{"--workers=1", "--realtime"} {
		got := invoke(ctx, "", "run", doorScene, "--ticks=1000000000", mode)
		if got.status != exitInterrupted || !strings.Contains(got.stdout, "hash") || !strings.HasPrefix(got.stderr, "interrupted at tick") {
			t.Errorf("%s: got %+v", mode, got)
		}
	}
}

func TestAFailedStepIsAFailedCheck(t *testing.T) {
	broken := harvester.System{Name: "brain", Run: func(context.Context, *harvester.Window) error { return errors.New("no idea") }}
	env := &environment{ctx: t.Context(), stderr: io.Discard}
	for _, realtime := range []bool{false, true} {
		s, err := new(simFlags).build(env, sim.Config{Systems: []harvester.System{broken}})
		if err != nil {
			t.Fatal(err)
		}
		err = advance(env, s, 20, realtime)
		closeSim(s, &err)
		if _, ok := errors.AsType[failedCheck](err); !ok || !strings.Contains(fmt.Sprint(err), `"brain"`) {
			t.Errorf("realtime %v: got %v", realtime, err)
		}
	}
}

func TestSystemsShowTheirTimes(t *testing.T) {
	out := succeed(t, "", "run", "--agents", "4", "--ticks", "16", "--systems", "--json")
	if !strings.Contains(out, `"systems":[{"name":"`) || !strings.Contains(out, `"max_think_ns":`) || strings.Contains(out, `"max_think_ns":0,`) {
		t.Errorf("got %s", out)
	}
}
