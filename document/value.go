package document

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// value appends the canonical bytes of v. A struct keeps those fields of old, if not
// nil, that v leaves out. After a problem the bytes mean nothing.
func (p *planner) value(dst []byte, t *codec.Type, old []byte, v *jsonfile.Value) []byte {
	if p.data > MaxDataBytes {
		return dst
	}
	switch m := p.mentions[t]; {
	case m == ofTag:
		return p.tag(dst, t, old, v)
	case m == ofTicklite:
		p.spend(v, t.Size())
		return binary.LittleEndian.AppendUint64(dst, p.tickliteID(v))
	case m == ofTick && v.Kind() == jsonfile.String:
		p.spend(v, t.Size())
		return binary.LittleEndian.AppendUint64(dst, p.tick(v))
	}
	switch t.Kind() {
	case codec.KindStruct:
		return p.structure(dst, t, old, v)
	case codec.KindArray, codec.KindList:
		return p.items(dst, t, v)
	case codec.KindGrid:
		return p.grid(dst, t.Elem(), v)
	}
	start := len(dst)
	dst = p.scalar(dst, t, v)
	p.spend(v, len(dst)-start)
	return dst
}

func (p *planner) spend(v *jsonfile.Value, bytes int) {
	if p.data <= MaxDataBytes {
		if p.data += bytes; p.data > MaxDataBytes {
			v.Failf("the values pass the limit of %d MiB: split the document", MaxDataBytes>>20)
		}
	}
}

func (p *planner) scalar(dst []byte, t *codec.Type, v *jsonfile.Value) []byte {
	var bits uint64
	switch unused := 64 - 8*t.Size(); t.Kind() {
	case codec.KindBool:
		if v.Bool(false) {
			bits = 1
		}
	case codec.KindUint8, codec.KindUint16, codec.KindUint32, codec.KindUint64:
		bits = v.Uint64(0, math.MaxUint64>>unused)
	case codec.KindInt8, codec.KindInt16, codec.KindInt32, codec.KindInt64:
		bits = signed(v, math.MaxInt64>>unused)
	case codec.KindQ32:
		bits = uint64(v.Q32(0, fixed.Min, fixed.Max))
	case codec.KindID:
		bits = uint64(p.id(v))
	case codec.KindVec:
		xy := v.Vec(fixed.Max)
		dst, bits = binary.LittleEndian.AppendUint64(dst, uint64(xy.X)), uint64(xy.Y)
	default:
		data, err := codec.FromJSON(t, v.JSON())
		if err != nil {
			v.Failf("%v", err)
		}
		return append(dst, data...)
	}
	return binary.LittleEndian.AppendUint64(dst, bits)[:len(dst)+min(8, t.Size())]
}

// signed returns the bits of a whole number from -most-1 to most.
func signed(v *jsonfile.Value, most uint64) uint64 {
	if v.Kind() != jsonfile.Number {
		return v.Uint64(0, most)
	}
	literal := string(v.JSON())
	digits, negative := strings.CutPrefix(literal, "-")
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil { // it may be written as 120.0 or 1.2e2
		var magnitude *jsonfile.Value
		if magnitude, err = jsonfile.Parse("", []byte(digits)); err == nil {
			n = magnitude.Uint64(0, math.MaxUint64)
			err = magnitude.Err()
		}
	}
	if err != nil || n > most && (!negative || n > most+1) {
		v.Failf("found %.40s: use a whole number from -%d to %d", literal, most+1, most)
	}
	if negative {
		return -n
	}
	return n
}

func (p *planner) structure(dst []byte, t *codec.Type, old []byte, v *jsonfile.Value) []byte {
	fields := t.Fields()
	given := make([]*jsonfile.Value, len(fields))
	for _, m := range v.Object().Members {
		switch i := codec.MatchField(fields, m.Key()); {
		case i < 0:
			m.Unknown("field", m.Key(), codec.FieldNames(fields))
		case given[i] != nil:
			m.Failf("the field %s is given twice: keep one", fields[i].Name)
		default:
			given[i] = m
		}
	}
	for i, f := range fields {
		var kept []byte
		if old != nil {
			rest, _ := f.Type.Skip(old)
			kept, old = old[:len(old)-len(rest)], rest
		}
		if given[i] != nil {
			dst = p.value(dst, f.Type, kept, given[i])
			continue
		}
		if kept == nil {
			kept = make([]byte, f.Type.Size())
		}
		p.spend(v, len(kept))
		dst = append(dst, kept...)
	}
	return dst
}

func (p *planner) items(dst []byte, t *codec.Type, v *jsonfile.Value) []byte {
	items := v.Items(codec.MaxList)
	if t.Kind() == codec.KindList {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(len(items)))
	} else if len(items) != t.Len() {
		v.Failf("the list has %d items: give all %d", len(items), t.Len())
	}
	for _, item := range items {
		dst = p.value(dst, t.Elem(), nil, item)
	}
	return dst
}

func (p *planner) grid(dst []byte, t *codec.Type, v *jsonfile.Value) []byte {
	o := v.Object().Only("width", "height", "cells")
	width, height := o.Get("width").Need("8").Int(0, codec.MaxGridSide), o.Get("height").Need("8").Int(0, codec.MaxGridSide)
	var cells []codec.Cell
	for _, cell := range o.Get("cells").Need("[]").Items(jsonfile.MaxValues) {
		parts := cell.Items(jsonfile.MaxValues)
		if len(parts) != 3 {
			cell.Failf("this is not a cell: write [x, y, value]")
			continue
		}
		cells = append(cells, codec.Cell{X: parts[0].Int(0, codec.MaxGridSide), Y: parts[1].Int(0, codec.MaxGridSide), Value: p.value(nil, t, nil, parts[2])})
	}
	if !v.Sound() || p.data > MaxDataBytes {
		return dst
	}
	grown, err := codec.AppendGrid(dst, t, width, height, cells)
	if err != nil {
		v.Failf("%v", err)
		return dst
	}
	p.spend(v, len(grown)-len(dst))
	return grown
}
