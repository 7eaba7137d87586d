package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func runDemo(ctx context.Context, args ...string) (status int, stdout, stderr string) {
	var out, problems strings.Builder
	status = execute(&environment{ctx: ctx, stdout: &out, stderr: &problems}, append([]string{"demo"}, args...))
	return status, out.String(), problems.String()
}

// The delays are real. For the control to agree by chance, three peers would have
// to draw the same tick of arrival in each of 25 windows.
func TestDemoPeersAgreeAndControlDiverges(t *testing.T) {
	t.Parallel()
	status, stdout, stderr := runDemo(t.Context(), "--ticks=200", "--agents=20", "--json")
	var result demoResult
	if err := json.Unmarshal([]byte(stdout), &result); err != nil || status != exitOK {
		t.Fatalf("status %d, %v:\n%s%s", status, err, stdout, stderr)
	}
	if result.Shadow.Diverged != nil || result.Control.Diverged == nil || len(result.Shadow.Peers) != 3 {
		t.Fatal(stdout)
	}
	first := result.Shadow.Peers[0]
	for _, p := range result.Shadow.Peers[1:] {
		if p.Hash != first.Hash || p.Game != first.Game || p.Workers == first.Workers {
			t.Errorf("peer %+v against %+v: want the same game from other workers", p, first)
		}
	}
}

func TestDemoTextFitsAScreen(t *testing.T) {
	t.Parallel()
	status, stdout, stderr := runDemo(t.Context(), "--ticks=200", "--agents=20")
	agreed, diverged := strings.Index(stdout, "AGREED"), strings.Index(stdout, "DIVERGED")
	if status != exitOK || agreed < 0 || diverged < agreed || strings.Count(stdout, "\n") > 30 {
		t.Fatalf("status %d:\n%s%s", status, stdout, stderr)
	}
	for line := range strings.SplitSeq(stdout, "\n") {
		if len(line) > 80 {
			t.Errorf("%d columns: %s", len(line), line)
		}
	}
}

func TestDemoVerdict(t *testing.T) {
	group := func(last ...uint64) demoGroup {
		peers := []demoPeer{{hashes: []uint64{1, 2, 3}}, {hashes: []uint64{1, 2, 3}}, {hashes: last}}
		return demoGroup{peers, firstDifference(peers)}
	}
	same, apart := group(1, 2, 3), group(1, 9, 3)
	if err := (demoResult{Shadow: same, Control: apart}).verdict(); err != nil {
		t.Errorf("a good run failed: %v", err)
	}
	for want, result := range map[string]demoResult{
		"the peers disagreed at tick 1": {Shadow: apart, Control: apart},
		"the control did not diverge":   {Shadow: same, Control: same},
	} {
		err := result.verdict()
		if _, failed := errors.AsType[failedCheck](err); !failed || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a failed check: %s", err, want)
		}
	}
}

func TestDemoRefusesBadFlags(t *testing.T) {
	for _, arg := range []string{"--ticks=0", "--ticks=36001", "--agents=1", "--agents=20001", "--jitter=0s", "--jitter=1s", "--solver=box"} {
		flag, _, _ := strings.Cut(arg, "=")
		status, stdout, stderr := runDemo(t.Context(), arg)
		if status != exitBadInput || stdout != "" || !strings.Contains(stderr, flag) {
			t.Errorf("%s: status %d, output %q, error %q", arg, status, stdout, stderr)
		}
	}
}

func TestDemoStopsWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status, stdout, _ := runDemo(ctx, "--json"); status != exitInterrupted || stdout != "" {
		t.Errorf("status %d, output %q", status, stdout)
	}
}
