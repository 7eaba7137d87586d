package stock_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

var patternFired = attributes.DefineGlobal[bool]("pattern fired")

type patternWatch struct {
	Pattern stock.Pattern
	Fired   bool
}

func (p *patternWatch) Calculate(v *ticklite.View) { p.Fired = p.Pattern.Fired(v, 0) }
func (p *patternWatch) Apply(w *ticklite.Writer) {
	if p.Pattern.Fired(w, 0) != p.Fired {
		panic("Apply and Calculate disagree")
	}
	patternFired.Set(w, p.Fired)
}

func watchPattern(t *testing.T, p stock.Pattern, lookback int) *sim.Sim {
	t.Helper()
	watches := ticklite.Define[patternWatch]("watch")
	s, err := sim.New(sim.Config{
		InputLookback: lookback, Definitions: []sim.Definition{watches, patternFired},
		Setup: func(w *ticklite.Writer) { watches.Add(w, patternWatch{Pattern: p}) },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// patternKey reads a and b as buttons and X as both, a digit as tenths of a stick to
// the right, and < as the stick full left.
func patternKey(key rune) (in ticklite.Input) {
	switch {
	case key == '<':
		in.Held.Sticks[1].X = -fixed.One
	case key >= '0' && key <= '9':
		in.Held.Sticks[1].X = fixed.Q32(key-'0') * fixed.One / 10
	default:
		in.Held.Buttons = uint64(strings.IndexRune(".abX", key))
	}
	return in
}

func TestPatternsFireOnOneTick(t *testing.T) {
	for _, tc := range []struct {
		pattern    stock.Pattern
		keys, want string
	}{
		{stock.Pattern{}, "a.9", "..."},
		{stock.Press(1), "aa.b.aXa", "^....^.."},
		{stock.Press(3), "aXb.b", "^...^"},
		{stock.Release(1), ".aa..Xb", "...^..^"},
		{stock.Hold(1, 1), "aa.a", "^..^"},
		{stock.Hold(1, 3), "aaaaa.aa.a.aaa", "..^..........^"},
		{stock.Chord(3, 0), "XX.aX.X", "^.....^"},
		{stock.Chord(3, 2), "aaXX.aaaX.XaX.bX", "..^.......^....^"},
		{stock.DoubleTap(1, 3), "a..aa....a...a....aa.a", "...^.................^"},
		{stock.DoubleTap(1, 3), "a.a.a.a....a.a", "..^..........^"},
		{stock.Flick(1, fixed.Vec{}, 2), "99058935590<959", "^...^......^..."},
		{stock.Flick(1, fixed.V(5, 0), 2), "0<0<9907", "....^..."},
		{stock.Flick(0, fixed.Vec{}, 2), "090", "..."},
	} {
		s, got := watchPattern(t, tc.pattern, tc.pattern.Lookback()), ""
		for _, key := range tc.keys {
			if err := s.Step(patternKey(key), patternKey('.')); err != nil {
				t.Fatal(err)
			}
			v, err := s.Pin()
			if err != nil {
				t.Fatal(err)
			}
			fired := patternFired.Get(v)
			if tc.pattern.Fired(v, 0) != fired || tc.pattern.FiredAt(v, 0, v.Tick()) != fired || tc.pattern.Fired(v, 1) {
				t.Errorf("%s: the view of tick %d disagrees with the ticklite", tc.keys, v.Tick())
			}
			// Go allocates once, on a call of its choosing, to cache a type assertion.
			if n := testing.AllocsPerRun(10, func() { tc.pattern.Fired(v, 0) }); n != 0 {
				t.Errorf("Fired allocates %v times", n)
			}
			v.Release()
			got += map[bool]string{false: ".", true: "^"}[fired]
		}
		if got != tc.want {
			t.Errorf("%+v\nkeys %s\ngot  %s\nwant %s", tc.pattern, tc.keys, got, tc.want)
		}
	}
}

func TestPatternReadsEarlierTicks(t *testing.T) {
	s := watchPattern(t, stock.Pattern{}, 4)
	for _, key := range ".aa." {
		if err := s.Step(patternKey(key)); err != nil {
			t.Fatal(err)
		}
	}
	v, err := s.Pin()
	if err != nil {
		t.Fatal(err)
	}
	defer v.Release()
	for tick := cadence.Tick(1); tick <= 4; tick++ {
		if got := stock.Press(1).FiredAt(v, 0, tick); got != (tick == 2) {
			t.Errorf("at tick %d it gives %v", tick, got)
		}
	}
}

func TestPatternNamesTheLookbackItNeedsAtOnce(t *testing.T) {
	err := watchPattern(t, stock.DoubleTap(1, 10), 20).Step()
	for _, want := range []string{"stock.DoubleTap", "Config.InputLookback is 20; raise it to 21"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestPatternRefusesBadArguments(t *testing.T) {
	for want, build := range map[string]func(){
		"stock.Press: there are no buttons":  func() { stock.Press(0) },
		"stock.Hold: it is given 0 ticks":    func() { stock.Hold(1, 0) },
		"stock.DoubleTap: it is given 2001 ": func() { stock.DoubleTap(1, stock.MaxPatternTicks+1) },
		"stock.Flick: stick is 4":            func() { stock.Flick(4, fixed.Vec{}, 1) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			build()
		}()
	}
}
