package plain

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// Grid is an immutable rectangle of cells. The zero Grid is 0 x 0.
//
// Cells lie in pages of 8 x 8, which grids share until one changes. A page that
// was never set takes no memory and no room in a save, so let the zero value be
// the commonest cell. A position outside the grid panics.
type Grid[T any] struct {
	grid codec.Grid[T]
}

const side = codec.PageSide

// NewGrid returns a grid of zero cells.
func NewGrid[T any](width, height int) Grid[T] {
	if err := codec.CheckGridSize(int64(width), int64(height)); err != nil {
		panic(fmt.Errorf("plain: %w", err))
	}
	return Grid[T]{codec.NewGrid[T](codec.Extent{Width: int32(width), Height: int32(height)})}
}

// GridOf returns a grid with a copy of the cells, which are given row by row. It
// panics unless there are width * height of them.
func GridOf[T any](width, height int, cells []T) Grid[T] {
	g := NewGrid[T](width, height)
	if len(cells) != width*height {
		panic(fmt.Errorf("plain: a %d x %d grid has %d cells, not %d", width, height, width*height, len(cells)))
	}
	var pages []codec.Page[T]
	page := new([codec.PageCells]T)
	for top := 0; top < height; top += side {
		for left := 0; left < width; left += side {
			for y := top; y < min(top+side, height); y++ {
				copy(page[(y-top)*side:][:side], cells[y*width+left:(y+1)*width])
			}
			if !reflect.ValueOf(page).Elem().IsZero() {
				index, _ := g.grid.Locate(left, top)
				pages = append(pages, codec.Page[T]{Index: index, Cells: page})
				page = new([codec.PageCells]T)
			}
		}
	}
	return Grid[T]{g.grid.WithPages(pages...)}
}

// Size returns the width and height in cells.
func (g Grid[T]) Size() (width, height int) { return int(g.grid.Width), int(g.grid.Height) }

// Contains reports whether p is a cell.
func (g Grid[T]) Contains(p Point) bool { return g.grid.Contains(int(p.X), int(p.Y)) }

// At returns the cell at p.
func (g Grid[T]) At(p Point) T {
	v, inside := g.grid.Cell(int(p.X), int(p.Y))
	if !inside {
		panic(cellError{p, g.grid.Extent})
	}
	return v
}

// All yields every position and cell, row by row.
func (g Grid[T]) All() iter.Seq2[Point, T] {
	return func(yield func(Point, T) bool) {
		var cells *[codec.PageCells]T
		for y := range g.grid.Height {
			for x := range g.grid.Width {
				page, cell := g.grid.Locate(int(x), int(y))
				if x%side == 0 {
					cells = g.grid.Page(page)
				}
				var v T
				if cells != nil {
					v = cells[cell]
				}
				if !yield(Point{x, y}, v) {
					return
				}
			}
		}
	}
}

// With returns g with v at p. It copies one page and at most five small
// nodes. For many cells, [Grid.Edit] and [Grid.Fill] are cheaper.
func (g Grid[T]) With(p Point, v T) Grid[T] {
	page, cell := g.locate(p)
	cells := g.copyPage(page)
	cells[cell] = v
	return Grid[T]{g.grid.WithPages(codec.Page[T]{Index: page, Cells: cells})}
}

// Fill returns g with v in the rectangle of the given size whose least cell is
// corner. The pages that it covers whole share their memory.
func (g Grid[T]) Fill(corner Point, width, height int, v T) Grid[T] {
	x, y := int(corner.X), int(corner.Y)
	w, h := g.Size()
	if min(x, y, width, height) < 0 || width > w-x || height > h-y {
		panic(fmt.Errorf("plain: the %d x %d rectangle at (%d, %d) is outside a %d x %d grid", width, height, x, y, w, h))
	}
	if width == 0 || height == 0 {
		return g
	}
	whole := new([codec.PageCells]T)
	for i := range whole {
		whole[i] = v
	}
	var pages []codec.Page[T]
	for top := y / side * side; top < y+height; top += side {
		for left := x / side * side; left < x+width; left += side {
			index, _ := g.grid.Locate(left, top)
			x0, x1 := max(x-left, 0), min(x+width-left, side)
			y0, y1 := max(y-top, 0), min(y+height-top, side)
			cells := whole
			if x1-x0 < side || y1-y0 < side {
				cells = g.copyPage(index)
				for row := y0; row < y1; row++ {
					copy(cells[row*side+x0:row*side+x1], whole[:])
				}
			}
			pages = append(pages, codec.Page[T]{Index: index, Cells: cells})
		}
	}
	return Grid[T]{g.grid.WithPages(pages...)}
}

// String gives the size, as in "grid 512x512".
func (g Grid[T]) String() string { return fmt.Sprintf("grid %dx%d", g.grid.Width, g.grid.Height) }

func (g Grid[T]) locate(p Point) (page, cell int) {
	x, y := int(p.X), int(p.Y)
	if !g.grid.Contains(x, y) {
		panic(cellError{p, g.grid.Extent})
	}
	return g.grid.Locate(x, y)
}

func (g Grid[T]) copyPage(index int) *[codec.PageCells]T {
	cells := new([codec.PageCells]T)
	if old := g.grid.Page(index); old != nil {
		*cells = *old
	}
	return cells
}

type cellError struct {
	at   Point
	size codec.Extent
}

func (e cellError) Error() string {
	return fmt.Sprintf("plain: cell (%d, %d) is outside a %d x %d grid", e.at.X, e.at.Y, e.size.Width, e.size.Height)
}
