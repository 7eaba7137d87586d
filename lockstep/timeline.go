package lockstep

import (
	"bytes"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/ticklite"
)

// maxBehind is how many ticks of the room's log a peer keeps before it gives up.
const maxBehind = 1 << 16

type stamp uint8

const (
	unstamped stamp = iota
	joins
	leaves
)

// slot is what the log says of one seat at one tick.
type slot struct {
	input ticklite.Input
	known bool
	stamp stamp
}

// block is an owned system's verdict, and who sent it.
type block struct {
	harvester.Verdict
	seat int
}

// frame is one tick: what is known of it, and how it was last simulated.
type frame struct {
	slots []slot
	// blocks are those that the simulation has not been given yet.
	blocks []block
	used   []ticklite.Input
	hash   uint64
}

// timeline is the frames from a tick that is settled to the furthest heard of.
type timeline struct {
	first  cadence.Tick
	frames []*frame
	spare  []*frame
	seats  int
}

// newTimeline starts at a tick in whose step some seats were present.
func newTimeline(first cadence.Tick, seats int, present []int) timeline {
	l := timeline{first: first, seats: seats}
	f := l.at(first)
	for seat := range seats {
		f.used = append(f.used, ticklite.Input{Absent: !slices.Contains(present, seat)})
	}
	return l
}

func (l *timeline) end() cadence.Tick { return l.first + cadence.Tick(len(l.frames)) }

func (l *timeline) at(tick cadence.Tick) *frame {
	for l.end() <= tick {
		if len(l.spare) == 0 {
			l.spare = append(l.spare, &frame{slots: make([]slot, l.seats)})
		}
		last := len(l.spare) - 1
		l.frames, l.spare = append(l.frames, l.spare[last]), l.spare[:last]
	}
	return l.frames[tick-l.first]
}

func (l *timeline) forgetBefore(tick cadence.Tick) {
	const mostSpare = 64
	for ; l.first < tick; l.first++ {
		if f := l.frames[0]; len(l.spare) < mostSpare {
			clear(f.slots)
			clear(f.used)
			l.spare = append(l.spare, f)
		}
		l.frames[0], l.frames = nil, l.frames[1:]
	}
}

// leave stamps a seat as absent from a tick, and voids its inputs from there.
func (l *timeline) leave(seat int, tick cadence.Tick) {
	l.at(tick).slots[seat] = slot{stamp: leaves}
	for later := tick + 1; later < l.end(); later++ {
		l.at(later).slots[seat] = slot{}
	}
}

// resolve returns a seat's input, given that of the tick before. One that is not
// known is predicted: the same held part, and no orders.
func (s *slot) resolve(before *ticklite.Input) (input ticklite.Input, guessed bool) {
	switch {
	case s.stamp == leaves || s.stamp == unstamped && before.Absent:
		return ticklite.Input{Absent: true}, false
	case s.known:
		return s.input, false
	}
	return ticklite.Input{Held: before.Held}, true
}

// prepare fills in the inputs for a step, after those of the tick before.
func (l *timeline) prepare(tick cadence.Tick) *frame {
	f, before := l.at(tick), l.at(tick-1)
	f.used = f.used[:0]
	for seat := range f.slots {
		input, _ := f.slots[seat].resolve(&before.used[seat])
		f.used = append(f.used, input)
	}
	return f
}

// missing returns a seat whose input of a prepared tick is only predicted, or NoSeat.
func (l *timeline) missing(tick cadence.Tick) int {
	f, before := l.at(tick), l.at(tick-1)
	for seat := range f.slots {
		if _, guessed := f.slots[seat].resolve(&before.used[seat]); guessed {
			return seat
		}
	}
	return NoSeat
}

// outdated reports whether a tick would now be simulated otherwise than it was.
func (l *timeline) outdated(tick cadence.Tick) bool {
	f, before := l.at(tick), l.at(tick-1)
	for seat, used := range f.used {
		now, _ := f.slots[seat].resolve(&before.used[seat])
		if now.Absent != used.Absent || now.Held != used.Held || !slices.EqualFunc(now.Orders, used.Orders, sameOrder) {
			return true
		}
	}
	return len(f.blocks) > 0
}

func sameOrder(a, b ticklite.Order) bool {
	return a.Command == b.Command && bytes.Equal(a.Data, b.Data)
}
