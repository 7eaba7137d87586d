package present

import (
	"slices"
	"sort"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// spareCueBytes is the most memory for a value that an unused record keeps.
const spareCueBytes = 256

// cueRecord is a cue from its first emission until its fate is told or lost.
type cueRecord struct {
	CueEvent
	// A record that is neither told nor lost is in the backlog.
	told, lost bool
	// overdue marks one from before a load, whose tick no frame will come to.
	overdue bool
}

// cueLedger follows cues on the goroutine that steps, so that, short of a rewind,
// their fates do not depend on when frames are taken.
type cueLedger struct {
	mu sync.Mutex
	// pending is those whose tick is not final, by tick and then as last emitted. It
	// keeps the lost ones, or simulating them again would predict them.
	pending cueQueue
	// backlog is those that no frame has had, oldest first.
	backlog      cueQueue
	backlogBytes int
	// settled is those that a frame has had, and whose fate the next must tell.
	settled []*cueRecord
	loss    CueLoss

	tick    cadence.Tick // the simulation's
	lastID  CueID
	spare   []*cueRecord
	matcher cueMatcher

	// The last frame's events, and the memory of their values.
	events []CueEvent
	data   []byte
}

func (l *cueLedger) hear(p sim.Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tick = p.Tick
	switch p.Cause {
	case sim.Stepped:
		l.step(p.Tick, p.Cues)
	case sim.Loaded:
		for len(l.pending.all()) > 0 {
			l.settle(l.pending.pop(), Cancelled)
		}
		for _, r := range l.backlog.all() {
			r.overdue = true
		}
	default:
	}
	for len(l.pending.all()) > 0 && l.pending.all()[0].Tick <= p.Final {
		l.settle(l.pending.pop(), Confirmed)
	}
}

// rewind cancels the cues beyond the simulation's tick, which may never come again.
func (l *cueLedger) rewind() {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := l.pending.all()
	first := sort.Search(len(all), func(i int) bool { return all[i].Tick > l.tick })
	for _, r := range all[first:] {
		l.settle(r, Cancelled)
	}
	l.pending.replace(first, len(all), nil)
}

// step makes some emissions the cues of a tick, in place of those it had.
func (l *cueLedger) step(tick cadence.Tick, emissions []ticklite.Emission) {
	all := l.pending.all()
	first := sort.Search(len(all), func(i int) bool { return all[i].Tick >= tick })
	end := sort.Search(len(all), func(i int) bool { return all[i].Tick > tick })
	records, gone := l.matcher.match(all[first:end], emissions)
	for _, r := range gone {
		l.settle(r, Cancelled)
	}
	for i, e := range emissions {
		if records[i] == nil {
			records[i] = l.predict(tick, e)
		}
		r := records[i]
		if !r.told && !r.lost {
			l.backlogBytes += len(e.Data) - len(r.Data)
		}
		r.Data = append(r.Data[:0], e.Data...)
	}
	l.pending.replace(first, end, records)
	for len(l.backlog.all()) > MaxCueBacklog || l.backlogBytes > MaxCueBacklogBytes {
		l.lose(l.backlog.pop())
	}
}

// predict leaves the value to the caller.
func (l *cueLedger) predict(tick cadence.Tick, e ticklite.Emission) *cueRecord {
	if len(l.spare) == 0 {
		l.spare = append(l.spare, new(cueRecord))
	}
	r := l.spare[len(l.spare)-1]
	l.spare = slices.Delete(l.spare, len(l.spare)-1, len(l.spare))
	l.lastID++
	e.Data = r.Data[:0]
	*r = cueRecord{CueEvent: CueEvent{ID: l.lastID, Status: Predicted, Tick: tick, Emission: e}}
	l.backlog.push(r)
	return r
}

// settle takes a record that has left pending.
func (l *cueLedger) settle(r *cueRecord, fate CueStatus) {
	switch r.Status = fate; {
	case r.told:
		l.settled = append(l.settled, r)
	case r.lost:
		l.free(r)
	}
}

// lose takes a record that has left the backlog.
func (l *cueLedger) lose(r *cueRecord) {
	l.backlogBytes -= len(r.Data)
	l.loss.add(r.Tick)
	if r.lost = true; r.Status != Predicted {
		l.free(r)
	}
}

func (l *cueLedger) free(r *cueRecord) {
	if len(l.spare) < MaxCueBacklog && cap(r.Data) <= spareCueBytes {
		l.spare = append(l.spare, r)
	}
}

// take returns the news for a frame that shows a tick. It reuses the last frame's memory.
func (l *cueLedger) take(shown cadence.Tick) ([]CueEvent, CueLoss) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events, l.data = l.events[:0], l.data[:0]
	for _, r := range l.settled {
		l.tell(r, r.Status)
		l.free(r)
	}
	l.settled = slices.Delete(l.settled, 0, len(l.settled))
	for range len(l.backlog.all()) {
		r := l.backlog.pop()
		if r.Moot = r.Status == Cancelled; r.Tick > shown && !r.Moot && !r.overdue {
			l.backlog.push(r)
			continue
		}
		l.backlogBytes -= len(r.Data)
		l.tell(r, Predicted)
		if r.told = true; r.Status != Predicted {
			l.tell(r, r.Status)
			l.free(r)
		}
	}
	loss := l.loss
	l.loss = CueLoss{}
	return l.events, loss
}

func (l *cueLedger) tell(r *cueRecord, status CueStatus) {
	e, first := r.CueEvent, len(l.data)
	l.data = append(l.data, r.Data...)
	e.Status, e.Data = status, slices.Clip(l.data[first:])
	l.events = append(l.events, e)
}

// cueQueue is a list whose front is cheap to take.
type cueQueue struct {
	records []*cueRecord
	head    int
}

func (q *cueQueue) all() []*cueRecord { return q.records[q.head:] }

func (q *cueQueue) push(r *cueRecord) { q.records = append(q.records, r) }

func (q *cueQueue) pop() *cueRecord {
	r := q.records[q.head]
	q.records[q.head] = nil
	if q.head++; 2*q.head >= len(q.records) {
		q.records, q.head = slices.Delete(q.records, 0, q.head), 0
	}
	return r
}

func (q *cueQueue) replace(first, end int, with []*cueRecord) {
	q.records = slices.Replace(q.records, q.head+first, q.head+end, with...)
}
