package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	countSize      = 4
	gridHeaderSize = 3 * countSize
)

// Skip checks that src starts with the canonical bytes of one value, and
// returns what follows them. Its time is linear in the bytes it passes.
func (t *Type) Skip(src []byte) (rest []byte, err error) {
	if err := t.usable(); err != nil {
		return nil, err
	}
	return t.skip(src)
}

// checkWhole checks that data is one value and no more.
func (t *Type) checkWhole(data []byte) error {
	rest, err := t.Skip(data)
	if err == nil && len(rest) > 0 {
		return fmt.Errorf("%d bytes follow the value: the data is damaged or of another type", len(rest))
	}
	return err
}

// split cuts n values from the front of bytes that skip has accepted.
func (t *Type) split(src []byte, n int) (values, rest []byte) {
	rest, _ = t.skipItems(src, n)
	return src[:len(src)-len(rest)], rest
}

func (t *Type) skip(src []byte) (rest []byte, err error) {
	if len(src) < t.size {
		return nil, cutShort(int64(t.size), src)
	}
	if t.free {
		return src[t.size:], nil
	}
	switch t.kind {
	case KindBool:
		if src[0] > 1 {
			return nil, fmt.Errorf("a bool is 0 or 1, not %d: the data is damaged or of another type", src[0])
		}
		return src[1:], nil
	case KindString:
		n := binary.LittleEndian.Uint32(src)
		if src = src[countSize:]; n > MaxString {
			return nil, longString(int64(n))
		}
		if len(src) < int(n) {
			return nil, cutShort(int64(n), src)
		}
		return src[n:], nil
	case KindList:
		n := binary.LittleEndian.Uint32(src)
		if err := CheckListLen(int64(n)); err != nil {
			return nil, err
		}
		return t.elem.skipItems(src[countSize:], int(n))
	case KindArray:
		return t.elem.skipItems(src, t.length)
	case KindGrid:
		return t.elem.skipGrid(src)
	}
	for _, f := range t.stored {
		if src, err = f.Type.skip(src); err != nil {
			return nil, under("."+f.Name, err)
		}
	}
	return src, nil
}

func (t *Type) skipItems(src []byte, n int) (rest []byte, err error) {
	if least := int64(n) * int64(t.size); int64(len(src)) < least {
		return nil, cutShort(least, src)
	}
	if t.free {
		return src[n*t.size:], nil
	}
	for i := range n {
		if src, err = t.skip(src); err != nil {
			return nil, under(itemStep(i), err)
		}
	}
	return src, nil
}

// skipGrid passes a grid whose cells are of type t.
func (t *Type) skipGrid(src []byte) (rest []byte, err error) {
	le := binary.LittleEndian
	if err := CheckGridSize(int64(le.Uint32(src)), int64(le.Uint32(src[countSize:]))); err != nil {
		return nil, err
	}
	size, src := readExtent(src)
	count, src := le.Uint32(src), src[countSize:]
	previous := int64(-1)
	for range count {
		if len(src) < countSize {
			return nil, cutShort(countSize, src)
		}
		index := int64(le.Uint32(src))
		if index <= previous || index >= int64(size.Pages()) {
			return nil, fmt.Errorf("grid page %d is out of order or outside the grid: the data is damaged", index)
		}
		previous = index
		if src, err = t.skipPage(src[countSize:], size, int(index)); err != nil {
			return nil, err
		}
	}
	return src, nil
}

func (t *Type) skipPage(page []byte, size Extent, index int) ([]byte, error) {
	src, err := t.skipCells(page, size, index)
	if err == nil && allZero(page[:len(page)-len(src)]) {
		return nil, fmt.Errorf("grid page %d is stored but empty: the data is damaged", index)
	}
	return src, err
}

func (t *Type) skipCells(src []byte, size Extent, index int) ([]byte, error) {
	left, top := size.Corner(index)
	if whole := PageCells * t.size; t.free && len(src) >= whole && size.Contains(left+PageSide-1, top+PageSide-1) {
		return src[whole:], nil // any bytes are such cells, and none lies outside
	}
	for cell := range PageCells {
		x, y := left+cell%PageSide, top+cell/PageSide
		rest, err := t.skip(src)
		if err == nil && !size.Contains(x, y) && !allZero(src[:t.size]) {
			err = errors.New("a cell outside the grid is set: the data is damaged")
		}
		if err != nil {
			return nil, under(cellStep(x, y), err)
		}
		src = rest
	}
	return src, nil
}

// readCount and readExtent are for bytes that skip has accepted.
func readCount(src []byte) (int, []byte) {
	return int(binary.LittleEndian.Uint32(src)), src[countSize:]
}

func readExtent(src []byte) (Extent, []byte) {
	width, src := readCount(src)
	height, src := readCount(src)
	return Extent{int32(width), int32(height)}, src
}

func allZero(b []byte) bool {
	for _, c := range b {
		if c != 0 {
			return false
		}
	}
	return true
}

func cutShort(need int64, src []byte) error {
	return fmt.Errorf("%d bytes are needed and %d are left: the data is cut short or of another type", need, len(src))
}

func longString(n int64) error {
	return fmt.Errorf("a string of %d bytes passes the limit of %d: shorten or split it", n, MaxString)
}
