package codec

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// form says what stands for a list or grid in packed bytes.
type form bool

const (
	contents form = false
	digests  form = true
)

// pack appends n values.
func (p *plan) pack(dst []byte, rows unsafe.Pointer, n int, f form) []byte {
	if p.direct {
		return append(dst, memory(rows, n*p.stride)...)
	}
	if p.moves != nil && n > 1 {
		start, size := len(dst), n*p.schema.size
		dst = slices.Grow(dst, size)[:start+size]
		p.gather(dst[start:], rows, n)
		return dst
	}
	for i := range n {
		for j := range p.steps {
			s := &p.steps[j]
			at := unsafe.Add(rows, i*p.stride+s.offset)
			switch s.op {
			case opBytes:
				dst = append(dst, memory(at, s.size)...)
			case opNumbers:
				dst = packNumbers(dst, at, s)
			case opString:
				text := *(*string)(at)
				dst = append(appendCount(dst, len(text)), text...)
			case opList:
				dst = s.elem.packList(dst, *(**listNode)(at), f)
			case opGrid:
				dst = s.elem.packGrid(dst, *(*tree)(at), f)
			}
		}
	}
	return dst
}

func packNumbers(dst []byte, at unsafe.Pointer, s *step) []byte {
	for i := 0; i < s.size; i += s.width {
		switch number := unsafe.Add(at, i); s.width {
		case 2:
			dst = binary.LittleEndian.AppendUint16(dst, *(*uint16)(number))
		case 4:
			dst = binary.LittleEndian.AppendUint32(dst, *(*uint32)(number))
		default:
			dst = binary.LittleEndian.AppendUint64(dst, *(*uint64)(number))
		}
	}
	return dst
}

func (p *plan) packList(dst []byte, l *listNode, f form) []byte {
	switch {
	case f == digests:
		return p.appendListDigest(dst, l)
	case l == nil:
		return appendCount(dst, 0)
	}
	return p.pack(appendCount(dst, l.length), l.items, l.length, contents)
}

func (p *plan) packGrid(dst []byte, g tree, f form) []byte {
	dst = appendExtent(dst, g.Extent)
	if f == digests {
		return p.appendGridDigest(dst, g.root, g.levels())
	}
	countAt := len(dst)
	dst, count := p.packPages(appendCount(dst, 0), g.root, g.levels(), 0)
	binary.LittleEndian.PutUint32(dst[countAt:], count)
	return dst
}

func (p *plan) packPages(dst []byte, n *gridNode, level, index int) (_ []byte, count uint32) {
	if n == nil {
		return dst, 0
	}
	if level == 0 {
		start := len(dst)
		dst = p.pack(appendCount(dst, index), n.data, PageCells, contents)
		if allZero(dst[start+countSize:]) {
			return dst[:start], 0
		}
		return dst, 1
	}
	for i, kid := range n.kids() {
		var more uint32
		dst, more = p.packPages(dst, kid, level-1, index<<fanBits|i)
		count += more
	}
	return dst, count
}

func appendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

func appendExtent(dst []byte, e Extent) []byte {
	return appendCount(appendCount(dst, int(e.Width)), int(e.Height))
}
