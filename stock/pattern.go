package stock

import (
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// MaxPatternTicks bounds the ticks that a pattern is given.
const MaxPatternTicks = 2000

// A flick takes a stick from within flickRest of its centre to flickEdge or beyond.
const (
	flickRest = 3 * fixed.One / 10
	flickEdge = 8 * fixed.One / 10
)

type patternKind uint8

const (
	pressPattern patternKind = iota + 1
	releasePattern
	holdPattern
	chordPattern
	doubleTapPattern
	flickPattern
)

// Pattern is a gesture that fires on one tick. It is plain data and depends on the
// inputs alone, so it needs no definition and is right after any rollback. The zero
// Pattern never fires.
//
// Buttons are a mask of ticklite.Held.Buttons. Except in a Chord, several count as
// one, which is down while any of them is. A bad argument to a constructor panics.
type Pattern struct {
	kind      patternKind
	stick     uint8
	ticks     int32
	buttons   uint64
	direction fixed.Vec
}

// Press fires on the first tick that a button is down.
func Press(buttons uint64) Pattern { return buttonPattern(pressPattern, buttons, 1, 1) }

// Release fires on the first tick that a button is up again.
func Release(buttons uint64) Pattern { return buttonPattern(releasePattern, buttons, 1, 1) }

// Hold fires once a button has been down for this many ticks, counting that of the press.
func Hold(buttons uint64, ticks int) Pattern { return buttonPattern(holdPattern, buttons, ticks, 1) }

// Chord fires when all the buttons are first down together, if that is at most
// within ticks after the first went down. With 0 they must go down on the same tick.
func Chord(buttons uint64, within int) Pattern {
	return buttonPattern(chordPattern, buttons, within, 0)
}

// DoubleTap fires on a press that comes at most within ticks after another. A longer
// run of such presses fires only on its second.
func DoubleTap(buttons uint64, within int) Pattern {
	return buttonPattern(doubleTapPattern, buttons, within, 2)
}

// Flick fires when a stick first reaches 0.8, at most within ticks after it was at
// 0.3 or less. It measures the stick along a direction, or its length if that is zero.
func Flick(stick int, direction fixed.Vec, within int) Pattern {
	if sticks := len(ticklite.Held{}.Sticks); stick < 0 || stick >= sticks {
		panic(fmt.Errorf("stock.Flick: stick is %d: use 0 to %d", stick, sticks-1))
	}
	return Pattern{kind: flickPattern, stick: uint8(stick), ticks: flickPattern.ticks(within, 1), direction: direction.Unit()}
}

func buttonPattern(kind patternKind, buttons uint64, ticks, least int) Pattern {
	if buttons == 0 {
		panic(fmt.Errorf("stock.%v: there are no buttons: give a mask, such as 1<<0 for the first", kind))
	}
	return Pattern{kind: kind, buttons: buttons, ticks: kind.ticks(ticks, least)}
}

func (k patternKind) ticks(ticks, least int) int32 {
	if ticks < least || ticks > MaxPatternTicks {
		panic(fmt.Errorf("stock.%v: it is given %d ticks: use %d to %d", k, ticks, least, MaxPatternTicks))
	}
	return int32(ticks)
}

func (k patternKind) String() string {
	return [...]string{"Pattern", "Press", "Release", "Hold", "Chord", "DoubleTap", "Flick"}[k]
}

// Lookback returns the least Config.InputLookback that Fired needs.
func (p Pattern) Lookback() int {
	switch p.kind {
	case chordPattern:
		return int(p.ticks) + 1
	case doubleTapPattern:
		return 2*int(p.ticks) + 1
	default:
		return int(p.ticks)
	}
}

// Fired reports whether a player completes the pattern: in a ticklite with the
// inputs of this step, and on a view with those of the step that made its tick.
// If Config.InputLookback is too short it panics, whatever the inputs.
func (p Pattern) Fired(r access.Reader, player int) bool {
	h := inputHistory{reader: r, player: player, tick: state.Reading(r).Tick}
	p.mustReach(&h)
	if step, ok := r.(interface{ Held(int) ticklite.Held }); ok {
		h.tick, h.latest = h.tick+1, step.Held(player)
	} else {
		h.latest = ticklite.HeldAt(r, player, h.tick)
	}
	return p.matches(&h)
}

// FiredAt is Fired for the step that made a tick, no later than the reader's own.
// It needs as much more lookback as that tick is behind.
func (p Pattern) FiredAt(r access.Reader, player int, tick cadence.Tick) bool {
	h := inputHistory{reader: r, player: player, tick: tick}
	p.mustReach(&h)
	h.latest = ticklite.HeldAt(r, player, tick)
	return p.matches(&h)
}

// mustReach reads the oldest input that could matter, so that a short lookback shows
// at once and not when a player first makes the gesture.
func (p *Pattern) mustReach(h *inputHistory) {
	defer func() {
		cause := recover()
		if err, ok := cause.(error); ok {
			panic(fmt.Errorf("stock.%v looks back %d ticks: %w", p.kind, p.Lookback(), err))
		} else if cause != nil {
			panic(cause)
		}
	}()
	ticklite.HeldAt(h.reader, h.player, h.tick-cadence.Tick(p.Lookback()))
}

func (p *Pattern) matches(h *inputHistory) bool {
	ticks := int(p.ticks)
	switch p.kind {
	case pressPattern:
		return p.pressed(h, 0)
	case releasePattern:
		return !p.down(h, 0) && p.down(h, 1)
	case holdPattern:
		held := p.pressed(h, ticks-1)
		for ago := 0; held && ago < ticks-1; ago++ {
			held = p.down(h, ago)
		}
		return held
	case chordPattern:
		all := func(ago int) bool { return h.ago(ago).Buttons&p.buttons == p.buttons }
		return arrives(ticks+1, all, func(ago int) bool { return !p.down(h, ago) })
	case doubleTapPattern:
		if !p.pressed(h, 0) {
			return false
		}
		first := p.pressBefore(h, 0)
		return first > 0 && p.pressBefore(h, first) == 0
	case flickPattern:
		out := func(ago int) bool { return p.tilt(h, ago) >= flickEdge }
		return arrives(ticks, out, func(ago int) bool { return p.tilt(h, ago) <= flickRest })
	}
	return false
}

// arrives reports whether done holds now, for the first time since rest did at most
// some ticks ago.
func arrives(ticks int, done, rest func(ago int) bool) bool {
	if !done(0) {
		return false
	}
	for ago := 1; ago <= ticks && !done(ago); ago++ {
		if rest(ago) {
			return true
		}
	}
	return false
}

func (p *Pattern) down(h *inputHistory, ago int) bool { return h.ago(ago).Buttons&p.buttons != 0 }

func (p *Pattern) pressed(h *inputHistory, ago int) bool { return p.down(h, ago) && !p.down(h, ago+1) }

// pressBefore returns how long ago the press was that came in time before another, or 0.
func (p *Pattern) pressBefore(h *inputHistory, other int) int {
	for ago := other + 1; ago <= other+int(p.ticks); ago++ {
		if p.pressed(h, ago) {
			return ago
		}
	}
	return 0
}

func (p *Pattern) tilt(h *inputHistory, ago int) fixed.Q32 {
	stick := h.ago(ago).Sticks[p.stick]
	if p.direction == (fixed.Vec{}) {
		return stick.Len()
	}
	return stick.Dot(p.direction)
}

// inputHistory is what a player held, up to the step that makes a tick.
type inputHistory struct {
	reader access.Reader
	player int
	tick   cadence.Tick
	latest ticklite.Held
}

func (h *inputHistory) ago(ticks int) ticklite.Held {
	if ticks == 0 {
		return h.latest
	}
	return ticklite.HeldAt(h.reader, h.player, h.tick-cadence.Tick(ticks))
}
