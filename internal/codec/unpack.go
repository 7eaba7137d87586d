package codec

import (
	"encoding/binary"
	"unsafe"
)

// unpack fills n values from bytes that skip has accepted.
func (p *plan) unpack(src []byte, rows unsafe.Pointer, n int) []byte {
	if p.direct {
		return src[copy(memory(rows, n*p.stride), src):]
	}
	for i := range n {
		for j := range p.steps {
			s := &p.steps[j]
			at := unsafe.Add(rows, i*p.stride+s.offset)
			switch s.op {
			case opBytes:
				src = src[copy(memory(at, s.size), src):]
			case opNumbers:
				src = unpackNumbers(src, at, s)
			case opString:
				length, rest := readCount(src)
				*(*string)(at), src = string(rest[:length]), rest[length:]
			case opList:
				*(**listNode)(at), src = s.elem.unpackList(src)
			case opGrid:
				*(*tree)(at), src = s.elem.unpackGrid(src)
			}
		}
	}
	return src
}

func unpackNumbers(src []byte, at unsafe.Pointer, s *step) []byte {
	for i := 0; i < s.size; i += s.width {
		switch number := unsafe.Add(at, i); s.width {
		case 2:
			*(*uint16)(number) = binary.LittleEndian.Uint16(src[i:])
		case 4:
			*(*uint32)(number) = binary.LittleEndian.Uint32(src[i:])
		default:
			*(*uint64)(number) = binary.LittleEndian.Uint64(src[i:])
		}
	}
	return src[s.size:]
}

func (p *plan) unpackList(src []byte) (*listNode, []byte) {
	length, src := readCount(src)
	if length == 0 {
		return nil, src
	}
	l := &listNode{items: p.allocate(length), length: length}
	return l, p.unpack(src, l.items, length)
}

func (p *plan) unpackGrid(src []byte) (tree, []byte) {
	size, src := readExtent(src)
	count, src := readCount(src)
	g := tree{Extent: size}
	if count == 0 {
		return g, src
	}
	leaves := make([]leaf, count)
	for i := range leaves {
		l := &leaves[i]
		l.node = &gridNode{data: p.allocate(PageCells)}
		l.index, src = readCount(src)
		src = p.unpack(src, l.node.data, PageCells)
	}
	g.root = g.root.with(g.levels(), leaves)
	return g, src
}
