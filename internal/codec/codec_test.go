package codec_test

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func TestAgreesWithTwin(t *testing.T) {
	t.Run("dense", func(t *testing.T) { agree(t, randomDense) })
	t.Run("padded", func(t *testing.T) { agree(t, randomPadded) })
	t.Run("runs", func(t *testing.T) { agree(t, randomRuns) })
	t.Run("item", func(t *testing.T) { agree(t, randomItem) })
	t.Run("rich", func(t *testing.T) { agree(t, randomRich) })
	t.Run("empty", func(t *testing.T) { agree(t, func(*rand.Rand) struct{} { return struct{}{} }) })
}

func agree[T any](t *testing.T, random func(*rand.Rand) T) {
	for _, c := range []*codec.Codec[T]{must(codec.For[T]()), must(codec.ForBigEndian[T]())} {
		r := rand.New(rand.NewPCG(1, 2))
		var scratch []byte
		var back T
		for round := range 30 {
			rows := several(r, round%5, random)
			if got, want := c.Hash(rows, &scratch), xxh3.Hash(twin{hashed: true}.encode(nil, reflect.ValueOf(rows))); got != want {
				t.Fatalf("round %d: hash %x, want %x", round, got, want)
			}
			for _, v := range rows {
				back = roundTrip(t, c, v, back)
			}
		}
	}
}

// roundTrip decodes v over an earlier value, and returns the result.
func roundTrip[T any](t *testing.T, c *codec.Codec[T], v, back T) T {
	var scratch []byte
	want := twin{}.encode(nil, reflect.ValueOf(v))
	if got := c.Append([]byte{9}, &v); !bytes.Equal(got[1:], want) || got[0] != 9 {
		t.Fatalf("encoded %x, want 09%x", got, want)
	}
	if same := bytes.Equal(c.Append(nil, &back), want); c.Equal(&v, &back) != same {
		t.Fatalf("Equal(%v, %v) is not %v", v, back, same)
	}
	rest, err := c.Decode(append(want, 7), &back)
	if err != nil || !bytes.Equal(rest, []byte{7}) || !bytes.Equal(c.Append(nil, &back), want) {
		t.Fatalf("%v came back as %v, rest %x, %v", v, back, rest, err)
	}
	if !c.Equal(&v, &back) || !c.Equal(&back, &v) || c.Hash([]T{v}, &scratch) != c.Hash([]T{back}, &scratch) {
		t.Fatalf("%v does not equal or hash as its decoded copy", v)
	}
	text := must(codec.ToJSON(c.Schema(), want))
	if got, err := codec.FromJSON(c.Schema(), text); !bytes.Equal(got, want) {
		t.Fatalf("%s came back as %x, %v", text, got, err)
	}
	return back
}

func sample() rich {
	return rich{
		Name: "orc", Rate: 0x18000, tilt: -2, Owner: 12<<32 | 1,
		Path:  plain.ListOf(fixed.Vec{X: 1 << 32, Y: -1 << 30}),
		Items: plain.ListOf(item{3<<32 | 2, "axe", true}),
		Rows:  plain.ListOf(plain.ListOf[uint16](1, 2), plain.List[uint16]{}),
		Map:   plain.NewGrid[uint8](100, 50).With(plain.Pt(12, 40), 7),
		Units: plain.NewGrid[item](3, 2).With(plain.Pt(2, 1), item{Who: 5<<32 | 1}),
	}
}

// These figures are the save and wire format, on every CPU.
func TestPinnedBytesAndHashes(t *testing.T) {
	p := padded{On: true, Target: 12<<32 | 1, Damage: -1 << 31, small: 0x1234, Tag: [7]uint8{6: 9}, Count: 0xa1b2c3d4}
	const want = "01" + "010000000c000000" + "00000080ffffffff" + "3412" + "00000000000009" + "d4c3b2a1"
	if got := hex.EncodeToString(must(codec.For[padded]()).Append(nil, &p)); got != want {
		t.Errorf("bytes are %s, want %s", got, want)
	}
	r, v := rand.New(rand.NewPCG(3, 4)), sample()
	var scratch []byte
	got := [...]uint64{
		must(codec.For[dense]()).Hash(several(r, 64, randomDense), &scratch),
		must(codec.For[uint8]()).Hash(several(r, 64, randomByte), &scratch),
		must(codec.For[padded]()).Hash(slices.Repeat([]padded{p}, 64), &scratch),
		must(codec.For[rich]()).Hash([]rich{v}, &scratch),
		xxh3.Hash(must(codec.For[rich]()).Append(nil, &v)),
	}
	if want := [...]uint64{0xf8c5656b1ebd83e5, 0x19fd88d7eaa75d09, 0xc63a9eb7d6a1cb1b, 0x89b82d115c3b7b5e, 0x354a90033eac864e}; got != want {
		t.Errorf("hashes are %#x, want %#x", got, want)
	}
}

func TestPaddingIsNotState(t *testing.T) {
	c := must(codec.For[padded]())
	rows := make([]padded, 2)
	var scratch []byte
	want := c.Hash(rows, &scratch)
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), unsafe.Sizeof(rows[0]))
	memory[1], memory[unsafe.Offsetof(rows[0].small)+2] = 0xff, 0xff
	if c.Hash(rows, &scratch) != want || !c.Equal(&rows[0], &rows[1]) || nonzero(c.Append(nil, &rows[0])) {
		t.Error("padding or a blank field was read")
	}
}

func TestOnlyContentCounts(t *testing.T) {
	c, base := must(codec.For[rich]()), sample()
	var scratch []byte
	for _, test := range []struct {
		name   string
		same   bool
		change func(*rich)
	}{
		{"cell set back", true, func(v *rich) { v.Map = v.Map.With(plain.Pt(90, 3), 1).With(plain.Pt(90, 3), 0) }},
		{"zero fill", true, func(v *rich) { v.Map = v.Map.Fill(plain.Pt(0, 0), 100, 50, 0).With(plain.Pt(12, 40), 7) }},
		{"emptied string", true, func(v *rich) { v.Units = v.Units.With(plain.Pt(0, 0), item{Name: v.Name[:0]}) }},
		{"emptied list", true, func(v *rich) { v.Rows = v.Rows.With(1, plain.ListOf[uint16](4).Delete(0, 1)) }},
		{"sliced list", true, func(v *rich) { v.Rows = v.Rows.With(0, plain.ListOf[uint16](0, 1, 2, 3).Slice(1, 3)) }},
		{"cell", false, func(v *rich) { v.Map = v.Map.With(plain.Pt(13, 40), 1) }},
		{"new page", false, func(v *rich) { v.Map = v.Map.With(plain.Pt(99, 0), 1) }},
		{"moved page", false, func(v *rich) { v.Map = v.Map.With(plain.Pt(12, 40), 0).With(plain.Pt(20, 40), 7) }},
		{"grid size", false, func(v *rich) { v.Map = plain.NewGrid[uint8](100, 51).With(plain.Pt(12, 40), 7) }},
		{"zero item", false, func(v *rich) { v.Rows = v.Rows.Append(plain.List[uint16]{}) }},
		{"inner item", false, func(v *rich) { v.Rows = v.Rows.With(0, plain.ListOf[uint16](1, 3)) }},
		{"string", false, func(v *rich) { v.Name = "elf" }},
		{"unexported", false, func(v *rich) { v.tilt++ }},
	} {
		v := base
		test.change(&v)
		got := [...]bool{
			c.Equal(&v, &base), c.Equal(&base, &v), bytes.Equal(c.Append(nil, &v), c.Append(nil, &base)),
			c.Hash([]rich{base}, &scratch) == c.Hash([]rich{v}, &scratch),
		}
		if slices.Contains(got[:], !test.same) {
			t.Errorf("%s: equal, reversed, bytes, hash are %v, want all %v", test.name, got, test.same)
		}
	}
}

func TestUnchangedContentsAreNotHashedAgain(t *testing.T) {
	c := must(codec.For[rich]())
	rows := []rich{{
		Items: plain.ListOf(make([]item, 1000)...),
		Units: plain.NewGrid[item](64, 64).Fill(plain.Pt(0, 0), 64, 64, item{Name: strings.Repeat("x", 100)}),
	}}
	var first, second []byte
	if c.Hash(rows, &first) != c.Hash(rows, &second) || cap(first) < 6400 || cap(second) > 512 {
		t.Errorf("the first hash packed up to %d bytes and the second %d", cap(first), cap(second))
	}
}

func TestGoroutinesShareDigests(t *testing.T) {
	c, shared := must(codec.For[rich]()), []rich{sample()}
	want := c.Hash([]rich{sample()}, new([]byte))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := c.Hash(shared, new([]byte)); got != want {
				t.Errorf("hash %x, want %x", got, want)
			}
		})
	}
	group.Wait()
}

func TestMapIDs(t *testing.T) {
	c, v, want := must(codec.For[rich]()), sample(), sample()
	v.Pair[1].Target = 9
	var fresh rich
	must(c.Decode(c.Append(nil, &v), &fresh))
	c.Hash([]rich{fresh}, new([]byte))
	var seen []entity.ID
	c.MapIDs(&fresh, func(id entity.ID) entity.ID {
		seen = append(seen, id)
		return id + 1
	})
	if !slices.Equal(seen, []entity.ID{3<<32 | 2, 12<<32 | 1, 5<<32 | 1, 9}) {
		t.Errorf("saw %v", seen)
	}
	want.Owner, want.Pair[1].Target = 12<<32|2, 10
	want.Items, want.Units = plain.ListOf(item{3<<32 | 3, "axe", true}), want.Units.With(plain.Pt(2, 1), item{Who: 5<<32 | 2})
	if !c.Equal(&fresh, &want) || c.Hash([]rich{fresh}, new([]byte)) != c.Hash([]rich{want}, new([]byte)) {
		t.Errorf("got %v, want %v and its hash", fresh, want)
	}
}

func TestCheckFindsLongStrings(t *testing.T) {
	c, long := must(codec.For[rich]()), strings.Repeat("x", codec.MaxString+1)
	for _, v := range []rich{{Name: long}, {Items: plain.ListOf(item{}, item{Name: long})}, {Units: plain.NewGrid[item](20, 20).With(plain.Pt(9, 9), item{Name: long})}} {
		wantError(t, c.Check(&v), "limit of 1048576")
	}
	v := sample()
	v.Name = long[1:]
	if _, err := c.Decode(c.Append(nil, &v), &v); err != nil || c.Check(&v) != nil {
		t.Errorf("the longest string was refused: %v, %v", err, c.Check(&v))
	}
}

func TestSteadyUseDoesNotAllocate(t *testing.T) {
	denseCodec, paddedCodec, richCodec := must(codec.For[dense]()), must(codec.For[padded]()), must(codec.For[rich]())
	denseRows, paddedRows, richRows := make([]dense, 64), make([]padded, 64), []rich{sample(), sample()}
	var scratch, data []byte
	if n := testing.AllocsPerRun(10, func() {
		denseCodec.Hash(denseRows, &scratch)
		paddedCodec.Hash(paddedRows, &scratch)
		richCodec.Hash(richRows, &scratch)
		richCodec.Equal(&richRows[0], &richRows[1])
		data = richCodec.Append(data[:0], &richRows[0])
		local := padded{Target: 1}
		data = paddedCodec.Append(data[:0], &local)
		must(paddedCodec.Decode(data, &local))
		paddedCodec.MapIDs(&paddedRows[0], func(id entity.ID) entity.ID { return id })
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkHashPage(b *testing.B) {
	b.Run("dense", func(b *testing.B) { hashPage(b, randomDense) })
	b.Run("padded", func(b *testing.B) { hashPage(b, randomPadded) })
	b.Run("strings", func(b *testing.B) { hashPage(b, randomItem) })
}

func hashPage[T any](b *testing.B, random func(*rand.Rand) T) {
	c, rows := must(codec.For[T]()), several(rand.New(rand.NewPCG(1, 2)), 64, random)
	var scratch []byte
	b.ReportAllocs()
	for b.Loop() {
		c.Hash(rows, &scratch)
	}
}

func BenchmarkChangeCellAndRehash(b *testing.B) {
	c := must(codec.For[plain.Grid[uint8]]())
	rows := []plain.Grid[uint8]{plain.NewGrid[uint8](512, 512).Fill(plain.Pt(0, 0), 512, 512, 1)}
	var scratch []byte
	c.Hash(rows, &scratch)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		rows[0] = rows[0].With(plain.Pt(i*37&511, i>>3&511), uint8(i))
		c.Hash(rows, &scratch)
	}
}
