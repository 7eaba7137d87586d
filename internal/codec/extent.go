package codec

import (
	"fmt"
	"math/bits"
)

// A grid is cut into square pages. Pages, and the cells in a page, are
// numbered row by row. Cells of a page that fall outside the grid stay zero.
const (
	PageSide  = 8
	PageCells = PageSide * PageSide
)

// Extent is the size of a grid in cells.
type Extent struct{ Width, Height int32 }

// CheckGridSize reports a size that is negative or over the limits.
func CheckGridSize(width, height int64) error {
	if width < 0 || height < 0 || width > MaxGridSide || height > MaxGridSide || width*height > MaxGridCells {
		return fmt.Errorf("a grid cannot be %d x %d: keep each side from 0 to %d, and the cells to %d", width, height, MaxGridSide, MaxGridCells)
	}
	return nil
}

// Contains reports whether (x, y) is a cell.
func (e Extent) Contains(x, y int) bool {
	return uint(x) < uint(e.Width) && uint(y) < uint(e.Height)
}

// Locate returns the page of a cell, and the cell's place in it.
func (e Extent) Locate(x, y int) (page, cell int) {
	ux, uy := uint(x), uint(y)
	return int(uy/PageSide)*across(e.Width) + int(ux/PageSide), int(uy%PageSide*PageSide + ux%PageSide)
}

// Corner returns the first cell of a page.
func (e Extent) Corner(page int) (x, y int) {
	return page % across(e.Width) * PageSide, page / across(e.Width) * PageSide
}

// Pages counts the pages that cover the grid.
func (e Extent) Pages() int { return across(e.Width) * across(e.Height) }

// levels counts the branches between the root of the tree and a page.
func (e Extent) levels() int {
	return (bits.Len(uint(max(e.Pages(), 1)-1)) + fanBits - 1) / fanBits
}

func across(cells int32) int { return int(uint32(cells+PageSide-1) / PageSide) }
