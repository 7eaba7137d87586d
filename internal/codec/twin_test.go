package codec_test

import (
	"encoding/binary"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

type dense struct {
	Target entity.ID
	At     fixed.Vec
	A, B   int32
}

type padded struct {
	On     bool
	Target entity.ID
	Damage fixed.Q32
	small  int16
	_      int16
	Tag    [7]uint8
	Count  uint32
}

type runs struct {
	A [3]uint8
	B [5]int64
	C uint8
	D [20]uint32
	E [3]padded
}

type item struct {
	Who  entity.ID
	Name string
	Ok   bool
}

type rich struct {
	Name  string
	Rate  fixed.Q16
	tilt  int8
	Path  plain.List[fixed.Vec]
	Items plain.List[item]
	Rows  plain.List[plain.List[uint16]]
	Map   plain.Grid[uint8]
	Owner entity.ID
	Units plain.Grid[item]
	Pair  [2]padded
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func randomID(r *rand.Rand) entity.ID { return entity.ID(r.Uint64N(100)<<32 | (1 + r.Uint64N(9))) }

func randomVec(r *rand.Rand) fixed.Vec {
	return fixed.Vec{X: fixed.Q32(r.Uint64()), Y: fixed.Q32(r.Int64N(1 << 36))}
}

func randomDense(r *rand.Rand) dense { return dense{randomID(r), randomVec(r), r.Int32(), -r.Int32()} }

func randomPadded(r *rand.Rand) padded {
	p := padded{On: r.IntN(2) == 0, Target: randomID(r), Damage: fixed.Q32(r.Uint64()), small: int16(r.Uint32()), Count: r.Uint32()}
	copy(p.Tag[:], several(r, 7, randomByte))
	return p
}

func randomByte(r *rand.Rand) uint8 { return uint8(r.Uint32()) }

func randomRuns(r *rand.Rand) runs {
	return runs{
		[3]uint8(several(r, 3, randomByte)), [5]int64(several(r, 5, (*rand.Rand).Int64)), randomByte(r),
		[20]uint32(several(r, 20, (*rand.Rand).Uint32)), [3]padded(several(r, 3, randomPadded)),
	}
}

func randomItem(r *rand.Rand) item {
	return item{randomID(r), []string{"", "orc", "é\"\n<", "\xff\x00"}[r.IntN(4)], r.IntN(2) == 0}
}

func several[T any](r *rand.Rand, n int, one func(*rand.Rand) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = one(r)
	}
	return all
}

func randomList[T any](r *rand.Rand, one func(*rand.Rand) T) plain.List[T] {
	return plain.ListOf(several(r, r.IntN(4), one)...)
}

func randomGrid[T any](r *rand.Rand, most int, one func(*rand.Rand) T) plain.Grid[T] {
	w, h := r.IntN(most), r.IntN(most)
	g := plain.NewGrid[T](w, h)
	for range min(w*h, r.IntN(5)) {
		var v T
		if r.IntN(3) > 0 {
			v = one(r)
		}
		g = g.With(plain.Pt(r.IntN(w), r.IntN(h)), v)
	}
	return g
}

func randomRich(r *rand.Rand) rich {
	row := func(r *rand.Rand) plain.List[uint16] {
		return randomList(r, func(r *rand.Rand) uint16 { return uint16(r.Uint32()) })
	}
	return rich{
		randomItem(r).Name, fixed.Q16(r.Uint32()), int8(r.Uint32()), randomList(r, randomVec), randomList(r, randomItem),
		randomList(r, row), randomGrid(r, 45, randomByte), randomID(r), randomGrid(r, 12, randomItem), [2]padded(several(r, 2, randomPadded)),
	}
}

// twin encodes by reflection and the containers' public methods. With hashed
// set it writes the form that Hash covers.
type twin struct{ hashed bool }

func count(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

func nonzero(b []byte) bool { return slices.ContainsFunc(b, func(c byte) bool { return c != 0 }) }

func digest(dst, content []byte, empty bool) []byte {
	if empty {
		return append(dst, make([]byte, 8)...)
	}
	return binary.LittleEndian.AppendUint64(dst, xxh3.Hash(content))
}

func (w twin) encode(dst []byte, v reflect.Value) []byte {
	switch {
	case strings.HasPrefix(v.Type().Name(), "List["):
		return w.list(dst, v)
	case strings.HasPrefix(v.Type().Name(), "Grid["):
		return w.grid(dst, v)
	case v.Kind() == reflect.Bool && v.Bool():
		return append(dst, 1)
	case v.Kind() == reflect.Bool:
		return append(dst, 0)
	case v.CanInt():
		return binary.LittleEndian.AppendUint64(dst, uint64(v.Int()))[:len(dst)+int(v.Type().Size())]
	case v.CanUint():
		return binary.LittleEndian.AppendUint64(dst, v.Uint())[:len(dst)+int(v.Type().Size())]
	case v.Kind() == reflect.String:
		return append(count(dst, v.Len()), v.String()...)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Name != "_" {
				dst = w.encode(dst, v.Field(i))
			}
		}
		return dst
	}
	for i := range v.Len() {
		dst = w.encode(dst, v.Index(i))
	}
	return dst
}

func (w twin) list(dst []byte, v reflect.Value) []byte {
	var items []byte
	n := int(v.MethodByName("Len").Call(nil)[0].Int())
	for i := range n {
		items = w.encode(items, v.MethodByName("At").Call([]reflect.Value{reflect.ValueOf(i)})[0])
	}
	if w.hashed {
		return digest(dst, items, n == 0)
	}
	return append(count(dst, n), items...)
}

func (w twin) grid(dst []byte, v reflect.Value) []byte {
	if g, ok := v.Interface().(plain.Grid[item]); ok {
		return twinGrid(w, dst, g)
	}
	return twinGrid(w, dst, v.Interface().(plain.Grid[uint8]))
}

func twinGrid[T any](w twin, dst []byte, g plain.Grid[T]) []byte {
	width, height := g.Size()
	dst = count(count(dst, width), height)
	var stored, level []byte
	index, n := 0, 0
	for top := 0; top < height; top += 8 {
		for left := 0; left < width; left += 8 {
			var cells [codec.PageCells]T
			for i := range cells {
				if x, y := left+i%8, top+i/8; g.Contains(plain.Pt(x, y)) {
					cells[i] = g.At(plain.Pt(x, y))
				}
			}
			page := w.encode(nil, reflect.ValueOf(cells))
			if nonzero(page) {
				stored, n = append(count(stored, index), page...), n+1
			}
			level, index = digest(level, page, !nonzero(page)), index+1
		}
	}
	if !w.hashed {
		return append(count(dst, n), stored...)
	}
	for len(level) != 8 {
		var above []byte
		for at := 0; at == 0 || at < len(level); at += 128 {
			var kids [128]byte
			copy(kids[:], level[at:])
			above = digest(above, kids[:], !nonzero(kids[:]))
		}
		level = above
	}
	return append(dst, level...)
}
