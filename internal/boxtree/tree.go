// Package boxtree is the broad phase: a dynamic tree of bounding boxes.
//
// A [Tree] lives in derived columns of a store, so every snapshot has its own
// and a rollback needs no work. Edit it with [Tree.Insert], [Tree.Move] and
// [Tree.Remove], and query any version through [Tree.In]. Queries never miss an
// item, but may visit one that is up to 4 mm off. The order of visits
// depends on the tree's history, so no result may depend on it.
//
// Boxes are sorted into classes by size, so that a long wall does not stretch
// the nodes of small things. Each class is a height-balanced R-tree that keeps
// the sum of its perimeters low.
package boxtree

import (
	"fmt"
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/store"
)

const (
	// MaxItems is one more than the greatest item.
	MaxItems = 1 << 24
	// maxHeight bounds the levels of a class: 2 * minFill^maxHeight > MaxItems.
	maxHeight = 12

	// top is the node whose slots hold the root of each class.
	top = 0
)

// Tree holds a box for each of a set of items. Only the goroutine that commits
// the store may edit it. Inserting an item that is present, or moving or removing
// one that is not, is a bug in the caller and panics.
type Tree struct {
	entries *store.Table[sliver]
	// itemRows and nodeRows give the row of the entry that refers to each item
	// and node. An absent item has 0, and a free node has the next free node.
	itemRows, nodeRows *store.Table[uint32]
	header             *store.Cell[header]
}

type header struct {
	last, free uint32        // the greatest node ever used, and the first free one
	rootLevels [fanOut]uint8 // by class; a leaf is at level 0
}

// New adds an empty tree to a store, in columns whose names start with name.
func New(s *store.Store, name string) (*Tree, error) {
	spec := func(part string) store.Spec { return store.Spec{Name: name + "." + part, Derived: true} }
	var t Tree
	var err error
	if t.entries, err = store.NewTable[sliver](s, spec("entries")); err != nil {
		return nil, err
	}
	if t.itemRows, err = store.NewTable[uint32](s, spec("items")); err != nil {
		return nil, err
	}
	if t.nodeRows, err = store.NewTable[uint32](s, spec("nodes")); err != nil {
		return nil, err
	}
	if t.header, err = store.NewCell[header](s, spec("header")); err != nil {
		return nil, err
	}
	return &t, nil
}

// Insert adds an item. Memory grows with the greatest item, so keep them dense.
func (t *Tree) Insert(item uint32, box geom.Box) {
	if item >= MaxItems || *t.itemRows.At(int(item)) != 0 {
		panic(fmt.Sprintf("boxtree: cannot insert item %d: it must be absent and below %d", item, MaxItems))
	}
	r := Quantize(box)
	t.insert(entry{r, item | itemFlag}, classOf(r), 0)
}

// Move gives an item a new box.
func (t *Tree) Move(item uint32, box geom.Box) {
	row, r := t.rowOf(item), Quantize(box)
	old := t.entry(row).rect
	switch {
	case r == old:
	case sameCell(r, old):
		t.editEntry(row).rect = r
		t.refit(row / fanOut)
	default:
		t.remove(row, classOf(old), 0)
		t.insert(entry{r, item | itemFlag}, classOf(r), 0)
	}
}

// Remove takes an item out.
func (t *Tree) Remove(item uint32) {
	row := t.rowOf(item)
	t.remove(row, classOf(t.entry(row).rect), 0)
	*t.itemRows.Edit(int(item)) = 0
}

// Bounds returns the live box of an item, or the zero Rect if it is absent.
func (t *Tree) Bounds(item uint32) Rect {
	if row := *t.itemRows.At(int(item)); row != 0 {
		return t.entry(row).rect
	}
	return Rect{}
}

// In returns the tree as it is in a snapshot. For nil it is the live tree, and
// good until the next edit or restore.
func (t *Tree) In(at *store.Snapshot) Index { return Index{t.entries.In(at)} }

func (t *Tree) rowOf(item uint32) uint32 {
	row := *t.itemRows.At(int(item))
	if row == 0 {
		panic(fmt.Sprintf("boxtree: item %d is absent: insert it first", item))
	}
	return row
}

// classOf puts boxes under 8 m in class 0. Each further class is 8 times larger.
func classOf(r Rect) uint32 { return uint32(max(r.scale()-13, 0) / 3) }

// sameCell reports whether two boxes are of one scale and centred in one cell of
// a grid of that scale. An item looks for a better leaf only on changing cell,
// which is seldom, yet it can never drag its leaf further than that.
func sameCell(a, b Rect) bool {
	ax, ay := a.centre()
	bx, by := b.centre()
	scale := a.scale()
	return scale == b.scale() && ((ax^bx)|(ay^by))>>(scale+1) == 0
}

func (t *Tree) node(n uint32) *node { return t.In(nil).node(n) }

func (t *Tree) editNode(n uint32) *node {
	return nodeIn(unsafe.Pointer(t.entries.EditPage(int(n/pageNodes))), n)
}

func (t *Tree) entry(row uint32) *entry { return &t.node(row / fanOut)[row%fanOut] }

func (t *Tree) editEntry(row uint32) *entry { return &t.editNode(row / fanOut)[row%fanOut] }

// above returns the row of the entry that refers to a node.
func (t *Tree) above(n uint32) uint32 { return *t.nodeRows.At(int(n)) }

// put writes an entry, and records its row.
func (t *Tree) put(row uint32, e entry) {
	*t.editEntry(row) = e
	rows, i := t.nodeRows, int(e.ref&^itemFlag)
	if e.ref >= itemFlag {
		rows = t.itemRows
	}
	if *rows.At(i) != row {
		*rows.Edit(i) = row
	}
}

// refit makes the boxes above a node tight again, after a change to it alone.
func (t *Tree) refit(n uint32) {
	for n != top {
		row, r := t.above(n), t.node(n).bounds()
		if t.entry(row).rect == r {
			return
		}
		t.editEntry(row).rect = r
		n = row / fanOut
	}
}

// allocate returns an empty node.
func (t *Tree) allocate() uint32 {
	h := t.header.Edit()
	if n := h.free; n != 0 {
		h.free = t.above(n)
		return n
	}
	h.last++
	return h.last
}

// release frees a node and returns what it held.
func (t *Tree) release(n uint32) (held node) {
	h, entries := t.header.Edit(), t.editNode(n)
	*t.nodeRows.Edit(int(n)), h.free = h.free, n
	held, *entries = *entries, node{}
	return held
}
