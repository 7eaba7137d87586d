package plain

import (
	"cmp"
	"errors"
	"slices"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// Edit returns g with the changes that edit makes by calling set, in any order.
// Each page is copied once, however many of its cells change. Only edit's
// goroutine may call set, and only until edit returns.
func (g Grid[T]) Edit(edit func(set func(p Point, v T))) Grid[T] {
	var pages []codec.Page[T]
	copied := map[int]*[codec.PageCells]T{}
	last := codec.Page[T]{Index: -1}
	edit(func(p Point, v T) {
		if copied == nil {
			panic(errors.New("plain: set was called after Edit returned: call Edit again"))
		}
		page, cell := g.locate(p)
		if page != last.Index {
			if last = (codec.Page[T]{Index: page, Cells: copied[page]}); last.Cells == nil {
				last.Cells = g.copyPage(page)
				copied[page] = last.Cells
				pages = append(pages, last)
			}
		}
		last.Cells[cell] = v
	})
	copied = nil
	slices.SortFunc(pages, func(a, b codec.Page[T]) int { return cmp.Compare(a.Index, b.Index) })
	return Grid[T]{g.grid.WithPages(pages...)}
}
