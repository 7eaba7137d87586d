package store

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/crew"
)

// shareBytes is about a microsecond of hashing, the least worth handing to a helper.
const shareBytes = 32 << 10

// sealing closes and hashes the pages that were edited since the last commit.
type sealing struct {
	stretches []stretch
	// Part n of the job is the stretches from starts[n] to starts[n+1].
	starts    []int
	scratches []scratch // by worker
}

// stretch is some of one column's edited pages.
type stretch struct {
	column    *pages
	swaps     []swap[page]
	change    uint64 // to the column's sum
	unchanged bool   // some page is left for retract
}

type scratch struct {
	bytes []byte
	_     [64]byte // keeps the next worker's off this cache line
}

func (j *sealing) run(helpers *crew.Crew, columns []*pages) {
	if len(j.scratches) < helpers.Size() {
		j.scratches = make([]scratch, helpers.Size())
	}
	j.divide(columns)
	helpers.Run(j, len(j.starts)-1)
	var retracted *pages
	for _, s := range j.stretches {
		s.column.live.sum += s.change
		if s.unchanged && s.column != retracted {
			s.column.retract()
			retracted = s.column
		}
	}
}

// divide cuts the edited pages into parts of about shareBytes.
func (j *sealing) divide(columns []*pages) {
	j.stretches, j.starts = j.stretches[:0], append(j.starts[:0], 0)
	room := shareBytes
	for _, c := range columns {
		if c.live.born != c.store.epoch {
			continue
		}
		cost := 64
		if c.coding != nil {
			cost += int(c.size)
		}
		for swaps := swapsSince(&c.pagePool, c.store.epoch); len(swaps) > 0; {
			if room <= 0 {
				j.starts, room = append(j.starts, len(j.stretches)), shareBytes
			}
			n := min(len(swaps), room/cost+1)
			j.stretches = append(j.stretches, stretch{column: c, swaps: swaps[:n]})
			swaps, room = swaps[n:], room-n*cost
		}
	}
	j.starts = append(j.starts, len(j.stretches))
}

// Do implements crew.Job.
func (j *sealing) Do(worker, part int) {
	for i := j.starts[part]; i < j.starts[part+1]; i++ {
		s := &j.stretches[i]
		s.change, s.unchanged = s.column.seal(s.swaps, &j.scratches[worker].bytes)
	}
}

// seal closes pages and returns the change in the column's sum. It leaves open
// those that retract should take back.
func (c *pages) seal(swaps []swap[page], scratch *[]byte) (change uint64, unchanged bool) {
	for i := range swaps {
		s := &swaps[i]
		if i+1 < len(swaps) && c.coding != nil {
			prefetch(unsafe.Pointer(swaps[i+1].old), 64)
			c.warm(swaps[i+1].copy)
		}
		if c.about.Tentative && s.old != c.live.blank && c.memory(s.old) == c.memory(s.copy) {
			unchanged = true
			continue
		}
		s.born, s.copy.born, c.open[s.index] = s.old.born, s.epoch, nil
		if c.coding != nil {
			s.copy.hash = c.term(s.copy, s.index, scratch)
			change += s.copy.hash - s.old.hash
		}
	}
	return change, unchanged
}

func (c *pages) memory(p *page) string { return unsafe.String((*byte)(p.rows()), c.size) }

// retract puts back the pages whose copies turned out no different.
func (c *pages) retract() {
	cancelSwaps(&c.pagePool, c.store.epoch, func(s *swap[page]) bool {
		if c.open[s.index] == nil {
			return false
		}
		c.live.dirs[s.index>>dirShift].pages[s.index&(dirPages-1)], c.open[s.index] = s.old, nil
		return true
	})
}

// hash is that of a column whose pages are all sealed.
func (c *pages) hash() uint64 {
	if c.coding == nil {
		return 0
	}
	return c.live.sum + mix(uint64(c.live.length))
}

// term makes a page of zero rows count the same as one never written.
func (c *pages) term(p *page, index int, scratch *[]byte) uint64 {
	hash := c.coding.hash(p, scratch)
	if hash == c.blankHash {
		return 0
	}
	return mix(hash + mix(uint64(index)+1))
}

// mix is a bijection that spreads every bit, with mix(0) = 0.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
