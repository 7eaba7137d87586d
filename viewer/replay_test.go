package viewer

import (
	"strings"
	"testing"
)

func TestReplayPlaysStepsAndScrubs(t *testing.T) {
	clock := newClock()
	p := show(t, must(Replay(game, replayOf(game(), 25), Options{Clock: clock})))
	if s := p.reaches(0); s.Mode != "replay" || !s.Paused || s.First != 0 || s.Last != 25 || !s.Can.Seek || s.Can.Delay {
		t.Fatalf("it opens as %+v", s)
	}
	p.do(`{"step": -1}`)
	p.reaches(0)
	p.do(`{"seek": 24}`)
	p.do(`{"seek": 3}`)
	p.do(`{"seek": 19}`)
	p.do(`{"step": 1}`)
	p.reaches(20)
	p.do(`{"step": -1}`)
	p.reaches(19)
	p.refuses("control", `{"seek": 26}`, "use 0 to 25")
	p.refuses("control", `{"delayMs": 1}`, "cannot take")

	p.do(`{"pause": false}`)
	clock.Advance(2 * period)
	p.reaches(21)
	clock.Advance(6 * period)
	p.until(func(s status) bool { return s.Paused })
	p.reaches(25)
}

func TestReplayReportsAMismatchUntilASeek(t *testing.T) {
	p := show(t, must(Replay(cheating(12), replayOf(game(), 25), Options{})))
	p.do(`{"seek": 15}`)
	s := p.until(func(s status) bool { return !s.Seeking })
	if s.Tick != 12 || !strings.Contains(s.Error, "coins") {
		t.Fatalf("the status is %+v, want a mismatch in coins at tick 12", s)
	}
	p.do(`{"seek": 5}`)
	p.until(func(s status) bool { return !s.Seeking })
	p.reaches(5)
}
