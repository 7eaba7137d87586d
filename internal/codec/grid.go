package codec

import (
	"sync/atomic"
	"unsafe"
)

// Grid is the storage of plain.Grid: a persistent tree of pages.
type Grid[T any] struct {
	_ [0][]T // tells reflection the cell type, and forbids ==
	tree
}

// Page is the new content of one page. Nobody may write to Cells once a grid
// has it. Nil Cells are all zero.
type Page[T any] struct {
	Index int
	Cells *[PageCells]T
}

// NewGrid returns a grid of zero cells, of a size that [CheckGridSize] accepts.
func NewGrid[T any](size Extent) Grid[T] { return Grid[T]{tree: tree{Extent: size}} }

// Page returns a page's shared cells, for reading only, or nil if it is untouched.
func (g Grid[T]) Page(index int) *[PageCells]T { return (*[PageCells]T)(g.page(index)) }

// Cell returns the cell at (x, y), and whether there is one.
func (g Grid[T]) Cell(x, y int) (v T, inside bool) {
	page, cell := g.find(x, y)
	if page != nil {
		v = (*[PageCells]T)(page)[cell]
	}
	return v, cell >= 0
}

// WithPages returns g with the given pages, which must ascend by index.
func (g Grid[T]) WithPages(pages ...Page[T]) Grid[T] {
	if len(pages) == 0 {
		return g
	}
	var one [1]leaf
	leaves := one[:0]
	for i, p := range pages {
		l := leaf{index: p.Index}
		if i > 0 && p.Cells == pages[i-1].Cells {
			l.node = leaves[i-1].node // one digest serves a filled run
		} else if p.Cells != nil {
			l.node = &gridNode{data: unsafe.Pointer(p.Cells)}
		}
		leaves = append(leaves, l)
	}
	g.root = g.root.with(g.levels(), leaves)
	return g
}

const (
	fanBits = 4
	fan     = 1 << fanBits
)

type tree struct {
	Extent
	root *gridNode
}

// find returns cell -1 outside the grid. It is kept out of generic code, where
// the compiler does not inline the small calls that it makes.
func (t tree) find(x, y int) (page unsafe.Pointer, cell int) {
	if !t.Contains(x, y) {
		return nil, -1
	}
	index, cell := t.Locate(x, y)
	return t.page(index), cell
}

func (t tree) page(index int) unsafe.Pointer {
	n := t.root
	for level := t.levels(); level > 0 && n != nil; level-- {
		n = n.kids()[digit(index, level)]
	}
	if n == nil {
		return nil
	}
	return n.data
}

// gridNode is a page at level 0 and a branch above. Nil is all zero cells, but
// so is a page that was set back: only a plan can tell.
type gridNode struct {
	digest atomic.Uint64
	data   unsafe.Pointer // the cells of a page, or the kids of a branch
}

type leaf struct {
	index int
	node  *gridNode
}

func (n *gridNode) kids() *[fan]*gridNode { return (*[fan]*gridNode)(n.data) }

func (n *gridNode) kid(i int) *gridNode {
	if n == nil {
		return nil
	}
	return n.kids()[i]
}

func digit(index, level int) int { return index >> uint((level-1)*fanBits) & (fan - 1) }

// with copies the paths to leaves, of which there is at least one.
func (n *gridNode) with(level int, leaves []leaf) *gridNode {
	if level == 0 {
		return leaves[0].node
	}
	branch := new(struct {
		gridNode
		slots [fan]*gridNode
	})
	branch.data = unsafe.Pointer(&branch.slots)
	if n != nil {
		branch.slots = *n.kids()
	}
	for len(leaves) > 0 {
		d, run := digit(leaves[0].index, level), 1
		for run < len(leaves) && digit(leaves[run].index, level) == d {
			run++
		}
		branch.slots[d] = branch.slots[d].with(level-1, leaves[:run])
		leaves = leaves[run:]
	}
	if branch.slots == [fan]*gridNode{} {
		return nil
	}
	return &branch.gridNode
}

// walk visits n and every node below it, pages in ascending order.
func (n *gridNode) walk(level int, visit func(n *gridNode, level int)) {
	if n == nil {
		return
	}
	visit(n, level)
	if level > 0 {
		for _, kid := range n.kids() {
			kid.walk(level-1, visit)
		}
	}
}
