package abi

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
)

// Limits on the events that a stage keeps from before its last frame. Past either, the
// oldest are lost. Newer ones are all kept, since the size of the world bounds them.
const (
	MaxStageEvents     = 1 << 14
	MaxStageEventBytes = 4 << 20 // of their values together
)

type stageEvent struct {
	tick   cadence.Tick
	entity entity.ID
	cue    uint64
	name   string
	size   int // of its value
	kind   uint32
	moot   bool
}

// eventQueue holds events from first on, and their values end to end from offset on.
type eventQueue struct {
	events        []stageEvent
	values        []byte
	first, offset int
	// aged is the end of the events that the host has had a frame's time to take.
	aged int
}

func (q *eventQueue) add(e stageEvent, value []byte) {
	e.size = len(value)
	q.events, q.values = append(q.events, e), append(q.values, value...)
}

func (q *eventQueue) age() { q.aged = len(q.events) }

func (q *eventQueue) skip() {
	q.offset += q.events[q.first].size
	q.first++
}

// trim drops the aged events that are over the limits, and returns how many.
func (q *eventQueue) trim() (lost int) {
	for ; q.first < q.aged && (len(q.events)-q.first > MaxStageEvents || len(q.values)-q.offset > MaxStageEventBytes); lost++ {
		q.skip()
	}
	if 2*q.first >= len(q.events) || 2*q.offset > len(q.values) {
		q.events = q.events[:copy(q.events, q.events[q.first:])]
		q.values = q.values[:copy(q.values, q.values[q.offset:])]
		q.first, q.offset, q.aged = 0, 0, 0
	}
	return lost
}

// take leaves the event in the queue if its value does not fit.
func (q *eventQueue) take(event *Event, out Out[byte]) error {
	if q.first == len(q.events) {
		*out.Needed = 0
		return Nothing
	}
	e := &q.events[q.first]
	if err := out.Put(q.values[q.offset:][:e.size]); err != nil {
		return err
	}
	*event = Event{Tick: e.tick, Entity: e.entity, Cue: e.cue, Kind: e.kind}
	if copy(event.Name[:len(event.Name)-1], e.name); e.moot {
		event.Moot = 1
	}
	q.skip()
	return nil
}
