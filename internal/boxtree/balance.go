package boxtree

import (
	"math"
	"math/bits"
)

// insert puts an entry in the node of a level where it adds least perimeter.
func (t *Tree) insert(e entry, class uint32, level int) {
	root := *t.entry(class)
	if root.ref == 0 {
		t.plant(class, 0, e)
		return
	}
	n := root.ref
	if depth := int(t.header.In(nil).rootLevels[class]) - level; depth > 0 {
		s := search{index: t.In(nil), rect: e.rect, cost: math.MaxUint64}
		s.descend(n, uint64(depth), 0)
		n = s.best
	}
	if slot := bits.TrailingZeros32(^t.node(n).filled()); slot < fanOut {
		t.put(n*fanOut+uint32(slot), e)
		t.enlarge(n, e.rect)
		return
	}
	sibling := t.split(n, e)
	if t.above(n) == class {
		t.plant(class, level+1, *t.entry(class), sibling)
		return
	}
	// The new node goes to the best parent, not the old one. This is what keeps
	// the upper levels in shape as their contents drift.
	t.insert(sibling, class, level+1)
}

// plant gives a class a new root.
func (t *Tree) plant(class uint32, level int, entries ...entry) {
	t.put(class, t.gather(entries))
	t.header.Edit().rootLevels[class] = uint8(level)
}

// gather puts entries in a new node, and returns an entry for that.
func (t *Tree) gather(entries []entry) entry {
	n := t.allocate()
	for slot, e := range entries {
		t.put(n*fanOut+uint32(slot), e)
	}
	return entry{t.node(n).bounds(), n}
}

// enlarge is refit for a node that has only gained r.
func (t *Tree) enlarge(n uint32, r Rect) {
	for n != top {
		row := t.above(n)
		old := t.entry(row).rect
		if old.Contains(r) {
			return
		}
		t.editEntry(row).rect = old.union(r)
		n = row / fanOut
	}
}

// remove vacates a row in a node of a level.
func (t *Tree) remove(row, class uint32, level int) {
	*t.editEntry(row) = entry{}
	t.refit(row / fanOut)
	t.condense(row/fanOut, class, level)
}

// condense dissolves a node that holds too little, and then any above it.
func (t *Tree) condense(n, class uint32, level int) {
	for ; ; level++ {
		slots, row := t.node(n).filled(), t.above(n)
		count := bits.OnesCount32(slots)
		if row == class {
			if count == 0 {
				t.release(n)
				*t.editEntry(class) = entry{}
			} else if count == 1 && level > 0 {
				t.put(class, t.release(n)[bits.TrailingZeros32(slots)])
				t.header.Edit().rootLevels[class]--
			}
			return
		}
		if count >= minFill {
			return
		}
		orphans := t.release(n)
		*t.editEntry(row) = entry{}
		n = row / fanOut
		t.refit(n)
		for ; slots != 0; slots &= slots - 1 {
			t.insert(orphans[bits.TrailingZeros32(slots)], class, level)
		}
	}
}

// search finds, by branch and bound, the node whose path from the root grows
// least in perimeter by taking rect.
type search struct {
	index Index
	rect  Rect
	best  uint32
	cost  uint64
}

// descend tries the nodes that are depth levels below n.
func (s *search) descend(n uint32, depth, spent uint64) {
	entries := s.index.node(n)
	var q queue
	size := 0
	for slot := range entries {
		e := &entries[slot]
		growth := e.rect.union(s.rect).girth() - e.rect.girth()
		q[size&(fanOut-1)] = key(growth*fanOut, slot)
		// A node grows at least as much as its parent does.
		size += int(bit(e.ref != 0) & bit(spent+growth*depth < s.cost))
	}
	for ; size > 0; size-- {
		scaled, slot := q.pop(size)
		growth := scaled / fanOut
		switch {
		case spent+growth*depth >= s.cost:
			return
		case depth == 1:
			s.best, s.cost = entries[slot].ref, spent+growth
			return
		}
		s.descend(entries[slot].ref, depth-1, spent+growth)
	}
}
