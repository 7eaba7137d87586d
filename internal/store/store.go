// Package store keeps all simulation state in copy-on-write pages.
//
// State is a set of named columns: a [Table], [List] or [Cell]. One goroutine
// edits the live state and then calls [Store.Commit], which hashes the pages
// that changed and seals everything as an immutable [Snapshot]. Snapshots share
// their unchanged pages, so rollback, past reads, deltas and pinned views all
// read the one copy of each change.
//
// A page is not counted by itself. It is in use from the epoch that wrote it to
// the epoch that replaced it, and is recycled once no retained or pinned
// snapshot lies in that span. A commit so costs nothing for an unchanged page.
package store

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/crew"
)

// Spec describes a column.
type Spec struct {
	// Name is unique in the store and names the column's fragment of the hash.
	Name string
	// Derived marks an index or cache that can be rebuilt from the other
	// columns. It is in every snapshot but not in the hash, so no result may
	// depend on its layout.
	Derived bool
	// Tentative marks a column whose pages are often edited and left as they were.
	// A commit compares each with the page that it replaced, and keeps only one.
	Tentative bool
}

// Store holds the live state and the snapshots behind it. Retain, Pin, Release, Span
// and Latest are safe from any goroutine. All else belongs to the one that commits,
// though others may read while it waits for them.
type Store struct {
	// Crew shares the hashing of a commit. Nil leaves it to the caller.
	Crew *crew.Crew

	columns []*pages
	hashed  []hashedColumn // sorted by name
	// epoch numbers the edits since the last commit. Unlike a tick it is not
	// reused after a rollback. Epoch 0 is that of the shared blank pages.
	epoch   uint64
	commits uint64
	scratch []byte
	sealing sealing

	mu             sync.Mutex
	retain         int
	ring           []*Snapshot
	oldest, newest cadence.Tick
	pins           []*Pin
}

type hashedColumn struct {
	name     string
	nameHash uint64
	index    int
}

// New returns a store with no columns and no snapshots.
func New() *Store { return &Store{epoch: 1, newest: -1} }

// Retain keeps at least this many snapshots before the newest, from the next
// commit on. Call it before the first.
func (s *Store) Retain(ticks int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retain = max(s.retain, ticks)
}

func (s *Store) add(c *pages) (index int, err error) {
	spec := c.about
	if slices.ContainsFunc(s.columns, func(other *pages) bool { return other.about.Name == spec.Name }) {
		return 0, fmt.Errorf("%q is defined twice: give each definition its own name", spec.Name)
	}
	index = len(s.columns)
	s.columns = append(s.columns, c)
	if !spec.Derived {
		s.hashed = append(s.hashed, hashedColumn{spec.Name, xxh3.HashString(spec.Name), index})
		slices.SortFunc(s.hashed, func(a, b hashedColumn) int { return cmp.Compare(a.name, b.name) })
	}
	return index, nil
}

// Commit seals the live state as the next snapshot. The first is tick 0.
func (s *Store) Commit() *Snapshot {
	next := s.vacate()
	next.Tick, next.epoch = s.newest+1, s.epoch
	s.sealing.run(s.Crew, s.columns)
	for i, c := range s.columns {
		next.roots[i], next.sums[i] = c.live, c.hash()
	}
	next.Hash = s.combine(next.sums)
	s.epoch++
	s.commits++

	s.mu.Lock()
	defer s.mu.Unlock()
	s.newest++
	*s.slot(s.newest) = next
	oldest := s.At(s.oldest).epoch
	for _, c := range s.columns {
		c.recycle(oldest)
	}
	return next
}

// vacate frees the ring slot of the next tick and returns a snapshot to fill.
func (s *Store) vacate() *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.ring) <= s.retain {
		ring := make([]*Snapshot, s.retain+1)
		for tick := s.oldest; tick <= s.newest; tick++ {
			ring[tick%cadence.Tick(len(ring))] = s.At(tick)
		}
		s.ring = ring
	}
	s.oldest = max(s.oldest, s.newest+2-cadence.Tick(len(s.ring)))
	if old := *s.slot(s.newest + 1); old != nil && !s.pinned(old.epoch, old.epoch+1) {
		return old
	}
	return &Snapshot{roots: make([]*root, len(s.columns)), sums: make([]uint64, len(s.columns))}
}

// combine leaves blank columns out, so a definition that is never used does not
// change the hash.
func (s *Store) combine(sums []uint64) uint64 {
	s.scratch = s.scratch[:0]
	for _, c := range s.hashed {
		if sum := sums[c.index]; sum != 0 {
			s.scratch = binary.LittleEndian.AppendUint64(s.scratch, c.nameHash)
			s.scratch = binary.LittleEndian.AppendUint64(s.scratch, sum)
		}
	}
	return xxh3.Hash(s.scratch)
}

// Restore makes a retained snapshot the live and newest state again. Given the
// newest tick, it undoes the edits since the last commit.
func (s *Store) Restore(tick cadence.Tick) {
	s.mu.Lock()
	defer s.mu.Unlock()
	target := s.At(tick)
	for i, c := range s.columns {
		c.restore(target.roots[i], target.epoch)
	}
	s.newest = tick
	s.epoch++
}

// At returns the snapshot of a tick, or nil if it is not retained.
func (s *Store) At(tick cadence.Tick) *Snapshot {
	if tick < s.oldest || tick > s.newest {
		return nil
	}
	return *s.slot(tick)
}

// Newest returns the last snapshot committed, or nil before the first.
func (s *Store) Newest() *Snapshot { return s.At(s.newest) }

// Span returns the first and last tick retained.
func (s *Store) Span() (oldest, newest cadence.Tick) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.oldest, s.newest
}

// Latest returns the tick and hash of the last snapshot committed.
func (s *Store) Latest() (cadence.Tick, uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.newest, s.Newest().Hash
}

func (s *Store) slot(tick cadence.Tick) **Snapshot {
	return &s.ring[tick%cadence.Tick(len(s.ring))]
}
