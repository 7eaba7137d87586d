package codec

import (
	"bytes"
	"unsafe"
)

func (p *plan) equal(a, b unsafe.Pointer) bool {
	for i := range p.steps {
		s := &p.steps[i]
		x, y := unsafe.Add(a, s.offset), unsafe.Add(b, s.offset)
		var same bool
		switch s.op {
		case opBytes, opNumbers:
			same = bytes.Equal(memory(x, s.size), memory(y, s.size))
		case opString:
			same = *(*string)(x) == *(*string)(y)
		case opList:
			l, m := *(**listNode)(x), *(**listNode)(y)
			same = l == m || l != nil && m != nil && l.length == m.length && s.elem.equalRows(l.items, m.items, l.length)
		case opGrid:
			g, h := (*tree)(x), (*tree)(y)
			same = g.Extent == h.Extent && s.elem.equalNodes(g.root, h.root, g.levels())
		}
		if !same {
			return false
		}
	}
	return true
}

func (p *plan) equalRows(a, b unsafe.Pointer, n int) bool {
	if p.direct {
		return bytes.Equal(memory(a, n*p.stride), memory(b, n*p.stride))
	}
	for i := range n {
		if !p.equal(p.row(a, i), p.row(b, i)) {
			return false
		}
	}
	return true
}

func (p *plan) equalNodes(a, b *gridNode, level int) bool {
	switch {
	case a == b:
	case a == nil:
		return p.equalNodes(b, nil, level)
	case level > 0:
		for i, kid := range a.kids() {
			if !p.equalNodes(kid, b.kid(i), level-1) {
				return false
			}
		}
	case b != nil:
		return p.equalRows(a.data, b.data, PageCells)
	default:
		for i := range PageCells {
			if !p.equal(p.row(a.data, i), p.zero) {
				return false
			}
		}
	}
	return true
}
