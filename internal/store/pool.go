package store

import "slices"

// pool hands out the nodes of one level of a column, and takes them back when
// no snapshot can reach them. A node that a pin holds for longer than the history,
// or than patience after a rollback, is left to the garbage collector instead.
//
// It has functions and not methods, which every package that can reach a column
// would compile again.
type pool[N any] struct {
	log  []swap[N] // in epoch order; entries before head are spent
	head int
	free []*N
	idle int // how many at the bottom of free have not been needed since the last trim
	// held lists the nodes that a rollback undid under a pin, as it does whenever a
	// renderer is attached. Each is an old, in use from born until epoch.
	held []swap[N]

	allocate func() *N
}

// patience is how many commits an undone node waits for its pins' release.
const patience = 256

// trimPeriod is how many commits pass between trims.
const trimPeriod = 4096

// swap records that a copy took a node's place.
type swap[N any] struct {
	old, copy   *N
	born, epoch uint64 // of old, and of copy
	index       int
}

// replaceNode returns a node, with stale contents, to take the place of old.
func replaceNode[N any](p *pool[N], old *N, born, epoch uint64, index int) *N {
	var node *N
	if last := len(p.free) - 1; last >= 0 {
		node, p.free, p.idle = p.free[last], p.free[:last], min(p.idle, last)
	} else {
		node = p.allocate()
	}
	p.log = append(p.log, swap[N]{old, node, born, epoch, index})
	return node
}

// nextNode returns the node that replaceNode will, or nil if that is to be a new one.
func nextNode[N any](p *pool[N]) *N {
	if len(p.free) == 0 {
		return nil
	}
	return p.free[len(p.free)-1]
}

// cancelSwaps forgets those swaps of the latest epoch that undone reports, and frees
// their copies.
func cancelSwaps[N any](p *pool[N], epoch uint64, undone func(*swap[N]) bool) {
	swaps, freed, kept := swapsSince(p, epoch), len(p.free), 0
	for i := range swaps {
		if undone(&swaps[i]) {
			p.free = append(p.free, swaps[i].copy)
		} else {
			swaps[kept] = swaps[i]
			kept++
		}
	}
	slices.Reverse(p.free[freed:])
	clear(swaps[kept:])
	p.log = p.log[:len(p.log)-len(swaps)+kept]
}

// swapsSince returns the swaps of the given epoch and later ones.
func swapsSince[N any](p *pool[N], epoch uint64) []swap[N] {
	first := len(p.log)
	for first > p.head && p.log[first-1].epoch >= epoch {
		first--
	}
	return p.log[first:]
}

// recycleNodes frees the nodes that were replaced no later than the oldest snapshot.
func recycleNodes[N any](p *pool[N], s *Store, oldest uint64) {
	freed := len(p.free)
	for ; p.head < len(p.log) && p.log[p.head].epoch <= oldest; p.head++ {
		spent := &p.log[p.head]
		if spent.born != 0 && !s.pinned(spent.born, spent.epoch) {
			p.free = append(p.free, spent.old)
		}
		*spent = swap[N]{}
	}
	releaseHeld(p, s)
	// Nodes that are used in the same order again tend to stay in order of address.
	slices.Reverse(p.free[freed:])
	if p.head > len(p.log)/2 {
		kept := copy(p.log, p.log[p.head:])
		clear(p.log[kept:])
		p.log, p.head = p.log[:kept], 0
	}
}

func releaseHeld[N any](p *pool[N], s *Store) {
	settled := 0
	for _, h := range p.held {
		if !s.pinned(h.born, h.epoch) {
			p.free = append(p.free, h.old)
		} else if s.epoch < h.epoch+patience {
			break
		}
		settled++
	}
	p.held = slices.Delete(p.held, 0, settled)
}

// trimNodes leaves half of the idle nodes to the garbage collector, so that memory comes
// back after a burst, and does not creep up with each new busiest stretch.
func trimNodes[N any](p *pool[N]) {
	clear(p.free[len(p.free):cap(p.free)]) // these may have been left to the collector since
	if spare := p.idle / 2; spare > 0 {
		p.free, p.held = slices.Clone(p.free[spare:]), slices.Clone(p.held)
		p.log, p.head = slices.Clone(p.log[p.head:]), 0
	}
	p.idle = len(p.free)
}

// undoSwaps frees the nodes that were written after an epoch.
func undoSwaps[N any](p *pool[N], s *Store, epoch uint64) {
	undone := swapsSince(p, epoch+1)
	for _, later := range undone {
		if s.pinned(later.epoch, s.epoch+1) {
			p.held = append(p.held, swap[N]{old: later.copy, born: later.epoch, epoch: s.epoch + 1})
		} else {
			p.free = append(p.free, later.copy)
		}
	}
	clear(undone)
	p.log = p.log[:len(p.log)-len(undone)]
}
