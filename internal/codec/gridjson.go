package codec

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

type jsonCell struct {
	x, y  int
	value []byte
	order int // page*PageCells + place in the page
}

// grid reads the open object as a grid of t.
func (r *jsonReader) grid(dst []byte, t *Type) ([]byte, error) {
	var sides [2]int
	var cells []jsonCell
	err := r.members([]Field{{Name: "width"}, {Name: "height"}, {Name: "cells"}}, func(i int) (err error) {
		if i < len(sides) {
			sides[i], err = r.coordinate()
		} else {
			cells, err = r.cells(t)
		}
		return err
	})
	if err := cmp.Or(err, CheckGridSize(int64(sides[0]), int64(sides[1])), r.spend(gridHeaderSize)); err != nil {
		return nil, err
	}
	return r.pages(dst, t, Extent{int32(sides[0]), int32(sides[1])}, cells)
}

// Cell is one cell of a grid, in canonical bytes.
type Cell struct {
	X, Y  int
	Value []byte
}

// AppendGrid appends the canonical bytes of a grid of t, from its cells in any order.
func AppendGrid(dst []byte, t *Type, width, height int, cells []Cell) ([]byte, error) {
	if err := CheckGridSize(int64(width), int64(height)); err != nil {
		return nil, err
	}
	placed := make([]jsonCell, len(cells))
	for i, c := range cells {
		placed[i] = jsonCell{x: c.X, y: c.Y, value: c.Value}
	}
	return new(jsonReader).pages(dst, t, Extent{int32(width), int32(height)}, placed)
}

func (r *jsonReader) pages(dst []byte, t *Type, size Extent, cells []jsonCell) (_ []byte, err error) {
	if cells, err = orderCells(size, cells); err != nil {
		return nil, err
	}
	dst = appendCount(appendExtent(dst, size), 0)
	countAt, count, zero := len(dst)-countSize, uint32(0), make([]byte, t.size)
	for ; len(cells) > 0; count++ {
		page, zeros := cells[0].order/PageCells, 0
		dst = appendCount(dst, page)
		for i := range PageCells {
			if len(cells) > 0 && cells[0].order == page*PageCells+i {
				dst, cells = append(dst, cells[0].value...), cells[1:]
			} else {
				dst, zeros = append(dst, zero...), zeros+t.size
			}
		}
		if err := r.spend(countSize + zeros); err != nil {
			return nil, err
		}
	}
	binary.LittleEndian.PutUint32(dst[countAt:], count)
	return dst, nil
}

// orderCells returns the cells that are not zero, in canonical order.
func orderCells(size Extent, cells []jsonCell) ([]jsonCell, error) {
	for i, c := range cells {
		if !size.Contains(c.x, c.y) {
			return nil, under(cellStep(c.x, c.y), fmt.Errorf("the cell is outside the %d x %d grid", size.Width, size.Height))
		}
		page, place := size.Locate(c.x, c.y)
		cells[i].order = page*PageCells + place
	}
	slices.SortFunc(cells, func(a, b jsonCell) int { return cmp.Compare(a.order, b.order) })
	for i := 1; i < len(cells); i++ {
		if c := cells[i]; c.order == cells[i-1].order {
			return nil, under(cellStep(c.x, c.y), errors.New("the cell is given twice: remove one"))
		}
	}
	return slices.DeleteFunc(cells, func(c jsonCell) bool { return allZero(c.value) }), nil
}

func (r *jsonReader) cells(t *Type) (cells []jsonCell, err error) {
	if err := r.bracket('['); err != nil {
		return nil, err
	}
	for r.tokens.More() {
		c, err := r.cell(t)
		if err != nil {
			return nil, under(itemStep(len(cells)), err)
		}
		cells = append(cells, c)
	}
	return cells, r.bracket(']')
}

func (r *jsonReader) cell(t *Type) (c jsonCell, err error) {
	if err = r.bracket('['); err != nil {
		return c, err
	}
	if c.x, err = r.coordinate(); err != nil {
		return c, err
	}
	if c.y, err = r.coordinate(); err != nil {
		return c, err
	}
	if c.value, err = r.value(nil, t); err != nil {
		return c, err
	}
	return c, r.bracket(']')
}

func (r *jsonReader) bracket(want json.Delim) error {
	token, err := r.next()
	if err == nil && token != want {
		return errors.New("want cells in the form [[x,y,value],...]")
	}
	return err
}

func (r *jsonReader) coordinate() (int, error) {
	token, err := r.next()
	if err != nil {
		return 0, err
	}
	bits, err := tokenBits(KindInt32, token)
	return int(int32(bits)), err
}
