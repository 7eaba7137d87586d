package boxtree

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/store"
)

const retained = 40

func newTree(tb testing.TB) (*store.Store, *Tree) {
	s := store.New()
	tree, err := New(s, "tree")
	if err != nil {
		tb.Fatal(err)
	}
	s.Retain(retained)
	return s, tree
}

// twin is the naive tree: a box, or nil, for each item.
type twin []*geom.Box

// audit walks the live tree and checks every invariant.
type audit struct {
	t            *testing.T
	tree         *Tree
	items, nodes int
}

func checkInvariants(t *testing.T, tree *Tree, want twin) {
	t.Helper()
	a, h := audit{t: t, tree: tree}, tree.header.In(nil)
	for class := range uint32(fanOut) {
		if h.rootLevels[class] >= maxHeight {
			t.Fatalf("class %d has its root at level %d", class, h.rootLevels[class])
		}
		a.entry(class, class, int(h.rootLevels[class]))
	}
	for n := h.free; n != 0; n = tree.above(n) {
		if a.nodes++; *tree.node(n) != (node{}) {
			t.Fatalf("free node %d is not empty", n)
		}
	}
	for item, box := range want {
		var r Rect
		if box != nil {
			r = Quantize(*box)
			a.items--
		}
		if got := tree.Bounds(uint32(item)); got != r {
			t.Fatalf("item %d has bounds %v, want %v", item, got, r)
		}
	}
	if a.items != 0 || a.nodes != int(h.last) {
		t.Fatalf("%d items too many; %d of %d nodes accounted for", a.items, a.nodes, h.last)
	}
}

// entry checks a row that refers to a node of a level, or to an item for -1.
func (a *audit) entry(row, class uint32, level int) {
	e := *a.tree.entry(row)
	if e == (entry{}) {
		return
	}
	if level < 0 {
		if a.items++; e.ref < itemFlag || a.tree.rowOf(e.ref-itemFlag) != row || classOf(e.rect) != class {
			a.t.Fatalf("row %d of class %d holds the misplaced item %v", row, class, e)
		}
		return
	}
	a.nodes++
	fewest := minFill
	if row == class {
		fewest = min(level+1, 2)
	}
	n := a.tree.node(e.ref)
	if a.tree.above(e.ref) != row || n.bounds() != e.rect || bits.OnesCount32(n.filled()) < fewest {
		a.t.Fatalf("row %d holds %v, for the node %v", row, e, *n)
	}
	for slot := range uint32(fanOut) {
		a.entry(e.ref*fanOut+slot, class, level-1)
	}
}

// dice makes boxes and queries in a world of some half-width.
type dice struct {
	*rand.Rand
	world float64
}

// signed is often round, so that boxes touch and casts run along their sides.
func (d dice) signed(limit float64) float64 {
	v := (d.Float64()*2 - 1) * limit
	if d.IntN(3) == 0 {
		return math.Trunc(v)
	}
	return v
}

func (d dice) size() float64 {
	return math.Abs(d.signed([]float64{0, 0.01, 2, 2, 2, 2, 2, 30, d.world / 20}[d.IntN(9)]))
}

func (d dice) box() geom.Box { return boxAt(d.signed(d.world), d.signed(d.world), d.size(), d.size()) }

func (d dice) edit(tree *Tree, boxes twin, removals int) {
	item, box := uint32(d.IntN(len(boxes))), d.box()
	switch old := boxes[item]; {
	case d.IntN(10) < removals:
		if old != nil {
			tree.Remove(item)
		}
		boxes[item] = nil
		return
	case old == nil:
		tree.Insert(item, box)
	default:
		if d.IntN(3) > 0 {
			by := vec(d.signed(0.3), d.signed(0.3))
			box = geom.Box{Min: old.Min.Add(by), Max: old.Max.Add(by)}
		}
		tree.Move(item, box)
	}
	boxes[item] = &box
}

func (d dice) checkQueries(t *testing.T, x Index, boxes twin) {
	t.Helper()
	for range 3 {
		d.checkOverlap(t, x, boxes)
		d.checkCast(t, x, boxes)
		d.checkNearest(t, x, boxes)
	}
}

func TestHistoriesMatchBruteForce(t *testing.T) {
	for seed, world := range []float64{0.01, 3, 40, 1000, 100_000} {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 1)), world}
		s, tree := newTree(t)
		boxes := make(twin, 600)
		history := []twin{slices.Clone(boxes)}
		s.Commit()
		for round := range 300 {
			for range d.IntN(120) {
				d.edit(tree, boxes, []int{1, 5, 10, 10}[round/30%4])
			}
			checkInvariants(t, tree, boxes)
			d.checkQueries(t, tree.In(nil), boxes)
			oldest, newest := s.Span()
			past := oldest + cadence.Tick(d.IntN(int(newest-oldest)+1))
			d.checkQueries(t, tree.In(s.At(past)), history[past])
			if d.IntN(25) == 0 {
				s.Restore(past)
				history, boxes = history[:past+1], slices.Clone(history[past])
			} else {
				s.Commit()
				history = append(history, slices.Clone(boxes))
			}
		}
	}
}

func TestAwkwardOrdersStayBalanced(t *testing.T) {
	for name, place := range map[string]func(i float64) geom.Box{
		"sorted":     func(i float64) geom.Box { return boxAt(i, 0, 0.5, 0.5) },
		"coincident": func(float64) geom.Box { return boxAt(1, 1, 0, 0) },
		"nested":     func(i float64) geom.Box { return boxAt(0, 0, i, i) },
		"converging": func(i float64) geom.Box { return boxAt(1e5*math.Pow(0.99, i), 0, 0.01, 0.01) },
		"one huge":   func(i float64) geom.Box { return boxAt(i/10, i/10, 0.01+1e5*math.Pow(0, i), 0.01) },
	} {
		t.Run(name, func(t *testing.T) {
			_, tree := newTree(t)
			boxes := make(twin, 4000)
			for i := range boxes {
				boxes[i] = new(place(float64(i)))
				tree.Insert(uint32(i), *boxes[i])
			}
			checkInvariants(t, tree, boxes)
			dice{rand.New(rand.NewPCG(1, 2)), 5}.checkQueries(t, tree.In(nil), boxes)
			for i := range boxes {
				tree.Remove(uint32(i))
			}
			checkInvariants(t, tree, make(twin, len(boxes)))
		})
	}
}

func TestMaxHeightCoversMaxItems(t *testing.T) {
	if fewest := 2 * math.Pow(minFill, maxHeight); fewest <= MaxItems {
		t.Errorf("%v items can need more than %d levels", fewest, maxHeight)
	}
}

func TestSnapshotsAreReadDuringEdits(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 3)), 40}
	s, tree := newTree(t)
	boxes := make(twin, 300)
	var readers sync.WaitGroup
	for seed := range uint64(retained) {
		for range 100 {
			d.edit(tree, boxes, 2)
		}
		x, then := tree.In(s.Commit()), slices.Clone(boxes)
		readers.Go(func() { dice{rand.New(rand.NewPCG(seed, 4)), 40}.checkQueries(t, x, then) })
	}
	readers.Wait()
}

func TestMoveToTheSameBoxCopiesNothing(t *testing.T) {
	s, tree := newTree(t)
	tree.Insert(0, boxAt(0, 0, 1, 1))
	before := tree.In(s.Commit())
	tree.Move(0, boxAt(0, 0, 1, 1))
	if tree.In(nil) != before {
		t.Error("the entries were edited")
	}
}

func TestMisusePanicsAndChangesNothing(t *testing.T) {
	s, tree := newTree(t)
	box := boxAt(0, 0, 1, 1)
	tree.Insert(0, box)
	for name, misuse := range map[string]func(){
		"insert twice":  func() { tree.Insert(0, box) },
		"item too high": func() { tree.Insert(MaxItems, box) },
		"move absent":   func() { tree.Move(1, box) },
		"remove absent": func() { tree.Remove(1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
				checkInvariants(t, tree, twin{&box, nil})
			}()
			misuse()
		})
	}
	if _, err := New(s, "tree"); err == nil {
		t.Error("two trees share a name")
	}
}
