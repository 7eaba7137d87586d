package trace

import (
	"encoding/binary"
	"math"
	"strconv"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
)

// maxItems is how many of an array's or a list's first items are read.
const maxItems = 8

// leaves is given each number with its name, and reports whether it wants more.
type leaves func(name string, value float64) bool

// read gives those of an entity's body and attributes, or for the zero ID the globals.
// A value can only be read whole, so it skips those named in large, and adds to them.
func (give leaves) read(v *shadow.View, id entity.ID, large map[string]bool) {
	if id != 0 && !v.Alive(id) {
		return
	}
	if b, ok := v.Physics().Body(id); ok {
		give("body.speed", math.Hypot(b.Velocity.X.Float64(), b.Velocity.Y.Float64()))
		give("body.x", b.Position.X.Float64())
		give("body.y", b.Position.Y.Float64())
		give("body.angle", b.Angle.Float64())
	}
	a := state.Reading(v)
	for _, f := range a.World.Faces() {
		held := id == 0 && f.Sort == state.SortGlobal || id != 0 && f.Sort == state.SortAttribute
		if !held || large[f.Name] {
			continue
		}
		if data, has := f.Append(nil, a.At, id); len(data) > MaxSampled {
			large[f.Name] = true
		} else if has && !give.walk(f.Name, f.Schema, data) {
			return
		}
	}
}

// walk reads the value at the front of canonical bytes. A bool is 0 or 1.
func (give leaves) walk(name string, t *codec.Type, data []byte) bool {
	switch t.Kind() { //nolint:exhaustive // the rest are numbers
	case codec.KindID, codec.KindString, codec.KindGrid:
	case codec.KindVec:
		return give(name+".X", number(codec.KindQ32, data[:8])) && give(name+".Y", number(codec.KindQ32, data[8:16]))
	case codec.KindStruct:
		for _, f := range t.Fields() {
			if !give.walk(name+"."+f.Name, f.Type, data) {
				return false
			}
			data, _ = f.Type.Skip(data)
		}
	case codec.KindArray:
		return give.items(name, t.Elem(), t.Len(), data)
	case codec.KindList:
		count := int(binary.LittleEndian.Uint32(data))
		return give(name+".length", float64(count)) && give.items(name, t.Elem(), count, data[4:])
	default:
		return give(name, number(t.Kind(), data[:t.Size()]))
	}
	return true
}

func (give leaves) items(name string, t *codec.Type, count int, data []byte) bool {
	for i := range min(count, maxItems) {
		if !give.walk(name+"["+strconv.Itoa(i)+"]", t, data) {
			return false
		}
		data, _ = t.Skip(data)
	}
	return true
}

func number(kind codec.Kind, data []byte) float64 {
	var word [8]byte
	copy(word[:], data)
	bits, spare := binary.LittleEndian.Uint64(word[:]), 64-8*len(data)
	signed := int64(bits<<spare) >> spare
	switch kind { //nolint:exhaustive // the rest have no sign
	case codec.KindQ16:
		return fixed.Q16(signed).Float64()
	case codec.KindQ32:
		return fixed.Q32(signed).Float64()
	case codec.KindInt8, codec.KindInt16, codec.KindInt32, codec.KindInt64:
		return float64(signed)
	}
	return float64(bits)
}
