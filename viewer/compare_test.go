package viewer

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

func (p tab) sidesAt(a, b cadence.Tick, agree bool) status {
	p.Helper()
	s := p.until(func(s status) bool { return !s.Seeking })
	if x, y := s.Sides[0], s.Sides[1]; x.Tick != a || y.Tick != b || (x.Hash == y.Hash) != agree {
		p.Fatalf("the status is %+v, want ticks %d and %d", s, a, b)
	}
	return s
}

func wantCoins(t *testing.T, d *difference, a, b string) {
	t.Helper()
	isIt := func(f save.Difference) bool { return f.Fragment == "attributes/coins" && f.A == a && f.B == b }
	if d == nil || d.Tick != 12 || !d.Earliest || !slices.ContainsFunc(d.Fields, isIt) {
		t.Fatalf("the difference is %+v, want coins of %s and %s at tick 12", d, a, b)
	}
}

func TestCompareSaves(t *testing.T) {
	a, b := Side{Game: game, Save: saveOf(game(), 13)}, Side{Name: "theirs", Game: game, Save: saveOf(cheating(12)(), 13)}
	p := show(t, must(Compare(a, b, Options{})))
	s := p.sidesAt(12, 12, false)
	wantCoins(t, s.Difference, "103", "104")
	if s.Mode != "compare" || s.Sides[0].Name != "A" || s.Sides[1].Name != "theirs" || s.Last != 13 {
		t.Errorf("it opens as %+v", s)
	}
	if got := ask[frame](p, "frame", `{"side": 1}`); got.Tick != 12 || got.Hash != s.Sides[1].Hash {
		t.Errorf("the second side's frame is %+v", got)
	}
	p.do(`{"step": -1}`)
	p.sidesAt(11, 11, true)
	p.do(`{"seek": 13}`)
	p.sidesAt(13, 13, false)
}

func TestCompareSavesThatAreAlikeOrFarApart(t *testing.T) {
	a := Side{Game: game, Save: saveOf(game(), 13)}
	if d := show(t, must(Compare(a, a, Options{}))).sidesAt(13, 13, true).Difference; d != nil {
		t.Errorf("a save differs from itself: %+v", d)
	}
	p := show(t, must(Compare(a, Side{Game: game, Save: saveOf(game(), 60)}, Options{})))
	if d := p.sidesAt(13, 60, false).Difference; !strings.Contains(d.Summary, "share no tick") {
		t.Errorf("the difference is %+v", d)
	}
}

func TestCompareReplays(t *testing.T) {
	clock := newClock()
	a, b := Side{Game: game, Replay: replayOf(game(), 22)}, Side{Game: cheating(12), Replay: replayOf(cheating(12)(), 25)}
	p := show(t, must(Compare(a, b, Options{Clock: clock})))
	wantCoins(t, p.sidesAt(12, 12, false).Difference, "103", "104")
	p.do(`{"step": -1}`)
	p.sidesAt(11, 11, true)
	p.do(`{"seek": 20}`)
	p.sidesAt(20, 20, false)
	p.do(`{"pause": false}`)
	clock.Advance(7 * period)
	p.until(func(s status) bool { return s.Paused })
	p.sidesAt(22, 25, false)
}

func TestCompareAReplayThatDoesNotPlayAsRecorded(t *testing.T) {
	a, b := Side{Game: game, Replay: replayOf(game(), 25)}, Side{Game: game, Replay: replayOf(cheating(12)(), 25)}
	d := ask[status](show(t, must(Compare(a, b, Options{}))), "status", "{}").Difference
	wantCoins(t, d, "104", "105")
	// The keyframe of tick 20 holds the states from tick 17 on.
	if !strings.Contains(d.Summary, "does not play as it was recorded") || !strings.Contains(d.Summary, "tick 17") {
		t.Errorf("the summary is %q", d.Summary)
	}
}

func TestBadArguments(t *testing.T) {
	saved, recorded := Side{Game: game, Save: saveOf(game(), 1)}, Side{Game: game, Replay: replayOf(game(), 1)}
	other := Side{Name: "theirs", Game: func() sim.Config { return sim.Config{} }, Replay: recorded.Replay}
	for why, open := range map[string]func() (*Viewer, error){
		"no simulation":       func() (*Viewer, error) { return Attach(nil, Options{}) },
		"no game":             func() (*Viewer, error) { return Run(nil, nil, Options{}) },
		"only for Attach":     func() (*Viewer, error) { return Run(game, nil, Options{Worker: new(sim.Worker)}) },
		"no replay":           func() (*Viewer, error) { return Replay(game, nil, Options{}) },
		"give each a Save":    func() (*Viewer, error) { return Compare(saved, recorded, Options{}) },
		"theirs: cannot play": func() (*Viewer, error) { return Compare(recorded, other, Options{}) },
	} {
		if _, err := open(); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}
