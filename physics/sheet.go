package physics

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// sheetGrain is how many sheets a worker takes at a time.
const sheetGrain = 8

// sheet is what a step knows of one page of the candidate pairs. It is the unit of
// work on pairs, and each of its sets has a bit for every pair of the page.
type sheet struct {
	pairs []pair
	// Of the pairs whose reaches overlap, solid goes to the solver, sensed is the
	// sensors' that really overlap, and sleepy is the solid ones with a sleeper.
	solid, sensed, sleepy uint64
	// touched is as the step starts. After it, kept goes in the list of contacts and
	// frozen in the resting list.
	touched, kept, frozen uint64
	// Where its pairs start in the frame, and in the next list of contacts.
	firstSolid, firstKept int
	// unsure means that a proxy was not good, and the sets are not made.
	unsure bool
}

// pairPage returns the pairs in one page of their list.
func (w *world) pairPage(index int) []pair {
	return w.pairs.In(nil).Page(index)[:min(store.PageRows, w.pairs.Len()-index*store.PageRows)]
}

func (w *world) pairPages() int { return (w.pairs.Len() + store.PageRows - 1) / store.PageRows }

// first returns the first pair of a set, and its bit.
func (s *sheet) first(set uint64) (pair, uint64) {
	return s.pairs[bits.TrailingZeros64(set)], set & -set
}

// solved returns the index in the frame of the solid pair with a bit.
func (s *sheet) solved(bit uint64) int { return s.firstSolid + bits.OnesCount64(s.solid&(bit-1)) }

// sievePairs makes the sheets, and leaves the proxy of every paired shape good.
// Testing the reaches is what keeps the fat boxes out of the result.
func (w *world) sievePairs() {
	w.sheets = solve.Resize(w.sheets, w.pairPages())
	w.spread(len(w.sheets), sheetGrain, (*world).sieve)
	for i := range w.sheets {
		if s := &w.sheets[i]; s.unsure {
			for _, p := range s.pairs {
				a, b := p.rows()
				w.proxy(a)
				w.proxy(b)
			}
			w.sieve(nil, i)
		}
	}
}

func (w *world) sieve(_ *hand, index int) {
	s := &w.sheets[index]
	*s = sheet{pairs: w.pairPage(index)}
	apart, unsure := apartOf(s.pairs, w.proxies, w.era)
	if s.unsure = unsure; unsure {
		return
	}
	s.solid = ^apart >> (64 - len(s.pairs))
	sleepers := w.ledger.In(nil).Idle[Dynamic] > 0
	for set := s.solid; set != 0; set &= set - 1 {
		p, bit := s.first(set)
		rowA, rowB := p.rows()
		switch a, b := &w.proxies[rowA], &w.proxies[rowB]; {
		case a.sensor || b.sensor:
			if s.solid ^= bit; w.senses(p) {
				s.sensed |= bit
			}
		case sleepers && (w.asleep(int(a.slot)) || w.asleep(int(b.slot))):
			s.solid, s.sleepy = s.solid^bit, s.sleepy|bit
		}
	}
}

// apartOf shifts in, from the top, a bit for each pair: 1 if its reaches are apart.
func apartOf(pairs []pair, proxies []proxy, era uint32) (apart uint64, unsure bool) {
	var doubt uint32
	for _, p := range pairs {
		rowA, rowB := p.rows()
		a, b := &proxies[rowA], &proxies[rowB]
		apart = apart>>1 | uint64(a.gap(b))&(1<<63)
		doubt |= (a.era ^ era) | (b.era ^ era)
	}
	return apart, doubt != 0
}
