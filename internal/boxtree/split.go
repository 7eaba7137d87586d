package boxtree

import (
	"math"
	"slices"
)

// crowd is the entries of a full node and one more.
type crowd [fanOut + 1]entry

// split shares the entries of a full node, and extra, with a new node. It
// returns an entry for the new node, which has no parent yet.
func (t *Tree) split(n uint32, extra entry) entry {
	entries := t.editNode(n)
	var all crowd
	copy(all[:], entries[:])
	all[fanOut] = extra

	order, cut := all.partition()
	// The side with extra leaves, so the other stays in its slots, unedited.
	moved := order[:cut]
	if !slices.Contains(moved, fanOut) {
		moved = order[cut:]
	}
	var leaving crowd
	for i, slot := range moved {
		leaving[i] = all[slot]
		if slot < fanOut {
			entries[slot] = entry{}
		}
	}
	t.refit(n)
	return t.gather(leaving[:len(moved)])
}

// partition returns an order along one axis, and the cut in it that gives the
// least perimeter.
func (c *crowd) partition() (order [fanOut + 1]uint8, cut int) {
	var centres [2][len(c)]uint32
	for i := range c {
		centres[0][i], centres[1][i] = c[i].rect.centre()
	}
	least := uint64(math.MaxUint64)
	for axis := range centres {
		sorted := rank(&centres[axis])
		var tails [len(c) + 1]Rect
		for i := len(c) - 1; i >= minFill; i-- {
			tails[i] = tails[i+1].union(c[sorted[i]].rect)
		}
		var head Rect
		for i := 1; i <= len(c)-minFill; i++ {
			head = head.union(c[sorted[i-1]].rect)
			if cost := head.girth() + tails[i].girth(); i >= minFill && cost < least {
				least, order, cut = cost, sorted, i
			}
		}
	}
	return order, cut
}

// rank returns the indexes of values in rising order. Counting has no branch to
// mispredict.
func rank(values *[fanOut + 1]uint32) (order [fanOut + 1]uint8) {
	for i, v := range values {
		var before uint32
		for _, other := range values[:i] {
			before += bit(other <= v)
		}
		for _, other := range values[i+1:] {
			before += bit(other < v)
		}
		order[before] = uint8(i)
	}
	return order
}
