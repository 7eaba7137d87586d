package trace

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
)

// block is what a window issued. Its lists are the simulation's own, and never change.
type block struct {
	tick    cadence.Tick
	bytes   []byte
	skipped []int
	gone    bool
	next    *block
}

// blockOverhead is about the size of a block itself, so that empty ones count too.
const blockOverhead = 80

func (b *block) size() int { return blockOverhead + cap(b.bytes) + 8*cap(b.skipped) }

// shelf holds the blocks in the order of their issue.
type shelf struct {
	oldest, newest *block
	size           int
}

func (s *shelf) add(w probe.Window, tick cadence.Tick) *block {
	b := &block{tick: tick, bytes: w.Block, skipped: w.Skipped}
	if b.size() > MaxBlockBytes { // it would push all the others out, and then go itself
		return &block{gone: true}
	}
	if s.oldest == nil {
		s.oldest = b
	} else {
		s.newest.next = b
	}
	s.newest, s.size = b, s.size+b.size()
	return b
}

func (s *shelf) trim(now cadence.Tick) {
	for b := s.oldest; b != nil && (s.size > MaxBlockBytes || b.tick <= now-MaxTicks); b = s.oldest {
		s.oldest, s.size = b.next, s.size-b.size()
		*b = block{gone: true}
	}
}
