package codec

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// plan is the flat list of steps that visits one Go type's memory in canonical
// order.
type plan struct {
	schema *Type
	goType reflect.Type
	stride int // bytes of memory from one value to the next
	steps  []step
	links  []link         // where ids are, in canonical order
	zero   unsafe.Pointer // a zero value, in the plan of a grid's cells

	direct     bool   // memory is already canonical
	moves      []move // set when every step is opBytes
	hasStrings bool   // at any depth
}

type op uint8

const (
	opBytes   op = iota // size bytes, copied as they are
	opNumbers           // size bytes of numbers of one width, in the CPU's byte order
	opString
	opList
	opGrid
)

type step struct {
	op     op
	offset int
	size   int
	width  int
	elem   *plan
}

// link is an id, or with elem set, a list or grid that holds ids.
type link struct {
	op     op
	offset int
	elem   *plan
}

func littleEndian() bool { return binary.NativeEndian.Uint16([]byte{1, 0}) == 1 }

// add appends s, or extends the last step if s carries straight on from it.
func (p *plan) add(s step) {
	if n := len(p.steps); n > 0 && s.op <= opNumbers {
		if last := &p.steps[n-1]; last.op == s.op && last.width == s.width && last.offset+last.size == s.offset {
			last.size += s.size
			return
		}
	}
	p.steps = append(p.steps, s)
}

// hold makes p the plan of a list or grid of elem.
func (p *plan) hold(o op, elem *plan) {
	p.add(step{op: o, elem: elem})
	if len(elem.links) > 0 {
		p.links = []link{{op: o, elem: elem}}
	}
}

func (p *plan) include(part *plan, offset int) {
	for _, s := range part.steps {
		s.offset += offset
		p.add(s)
	}
	for _, l := range part.links {
		l.offset += offset
		p.links = append(p.links, l)
	}
}

func (p *plan) finish() {
	bytesOnly := true
	for _, s := range p.steps {
		bytesOnly = bytesOnly && s.op == opBytes
		p.hasStrings = p.hasStrings || s.op == opString || s.elem != nil && s.elem.hasStrings
	}
	if p.direct = bytesOnly && p.schema.size == p.stride; bytesOnly && !p.direct {
		p.moves = movesFor(p.steps)
	}
}

func (p *plan) row(rows unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(rows, i*p.stride) }

// allocate returns n zero values that the collector knows the type of.
func (p *plan) allocate(n int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(p.goType), n, n).UnsafePointer()
}

func memory(at unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(at), size) }
