package store

import (
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
)

// Snapshot is the whole state at one tick. It never changes while it is
// retained or pinned; after that its memory is reused.
type Snapshot struct {
	Tick cadence.Tick
	Hash uint64

	epoch uint64
	roots []*root
	sums  []uint64
}

// Fragments calls visit with the name and hash of each column that is not
// derived, in name order. A blank column has hash 0.
func (s *Store) Fragments(at *Snapshot, visit func(name string, hash uint64)) {
	for _, c := range s.hashed {
		visit(c.name, at.sums[c.index])
	}
}

// Pin keeps a run of snapshots, and only their pages, from being recycled.
type Pin struct {
	snapshots []*Snapshot // consecutive ticks, oldest first
	holders   int
}

// Pin holds the snapshot that choose picks, and up to depth retained ones before
// it. choose runs under the store's lock, so no commit comes between the choice
// and the hold.
func (s *Store) Pin(depth int, choose func(oldest, newest cadence.Tick) (cadence.Tick, error)) (*Pin, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last, err := choose(s.oldest, s.newest)
	if err != nil {
		return nil, err
	}
	first := max(s.oldest, last-cadence.Tick(depth))
	// Sharing keeps the list short, which every recycled page is checked against.
	for _, pin := range s.pins {
		if pin.Newest() == s.At(last) && pin.Oldest().Tick == first {
			pin.holders++
			return pin, nil
		}
	}
	pin := &Pin{snapshots: make([]*Snapshot, 0, last-first+1), holders: 1}
	for tick := first; tick <= last; tick++ {
		pin.snapshots = append(pin.snapshots, s.At(tick))
	}
	s.pins = append(s.pins, pin)
	return pin, nil
}

// Release undoes one call of Pin. Its snapshots must not be read afterwards.
func (s *Store) Release(pin *Pin) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if pin.holders--; pin.holders == 0 {
		s.pins = slices.DeleteFunc(s.pins, func(other *Pin) bool { return other == pin })
	}
}

// Newest returns the snapshot that was chosen.
func (p *Pin) Newest() *Snapshot { return p.snapshots[len(p.snapshots)-1] }

// Oldest returns the first snapshot that the pin holds.
func (p *Pin) Oldest() *Snapshot { return p.snapshots[0] }

// At returns the snapshot of a tick, or nil if the pin does not hold it.
func (p *Pin) At(tick cadence.Tick) *Snapshot {
	i := tick - p.snapshots[0].Tick
	if i < 0 || i >= cadence.Tick(len(p.snapshots)) {
		return nil
	}
	return p.snapshots[i]
}

// pinned reports whether a pin may hold a snapshot with an epoch in [from, to).
func (s *Store) pinned(from, to uint64) bool {
	for _, pin := range s.pins {
		if pin.snapshots[0].epoch < to && pin.Newest().epoch >= from {
			return true
		}
	}
	return false
}
