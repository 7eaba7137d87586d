package codec_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = count(data, v)
	}
	return data
}

func decodeError[T any](parts ...[]byte) error {
	_, err := must(codec.For[T]()).Decode(slices.Concat(parts...), new(T))
	return err
}

func TestOnlyCanonicalBytesDecode(t *testing.T) {
	type grid = plain.Grid[uint8]
	empty, first, last := make([]byte, 64), make([]byte, 64), make([]byte, 64)
	first[0], last[63] = 1, 1
	wantError(t, decodeError[struct{ On [2]bool }]([]byte{1, 2}), "On[1]: a bool is 0 or 1")
	wantError(t, decodeError[string](words(-1)), "limit")
	wantError(t, decodeError[plain.List[bool]](words(codec.MaxList+1)), "limit")
	wantError(t, decodeError[plain.List[[8192]int64]](words(codec.MaxList)), "68719476736 bytes are needed")
	wantError(t, decodeError[grid](words(-1, 0, 0)), "cannot be")
	wantError(t, decodeError[grid](words(4097, 4096, 0)), "cannot be")
	wantError(t, decodeError[grid](words(9, 9, -1)), "cut short")
	wantError(t, decodeError[grid](words(0, 9, 1, 0), first), "outside the grid")
	wantError(t, decodeError[grid](words(9, 9, 1, 4), first), "outside the grid")
	wantError(t, decodeError[grid](words(9, 9, 2, 1), first, words(1), first), "out of order")
	wantError(t, decodeError[grid](words(9, 9, 1, 0), empty), "empty")
	wantError(t, decodeError[grid](words(9, 9, 1, 1), last), "[15,7]: a cell outside")
}

// checkDecode holds for any bytes: they are refused and change nothing, or are canonical.
func checkDecode(t *testing.T, c *codec.Codec[rich], data []byte) error {
	v := sample()
	before := v
	rest, err := c.Decode(data, &v)
	if err != nil && !c.Equal(&v, &before) {
		t.Fatalf("%v, but the value changed", err)
	}
	if err == nil && !bytes.Equal(append(c.Append(nil, &v), rest...), data) {
		t.Fatalf("accepted %x, which is not canonical", data)
	}
	return err
}

func TestDamagedBytes(t *testing.T) {
	c, v := must(codec.For[rich]()), sample()
	data := c.Append(nil, &v)
	for i := range data {
		if checkDecode(t, c, data[:i]) == nil {
			t.Fatalf("accepted %d of %d bytes", i, len(data))
		}
		data[i] ^= 0x82
		_ = checkDecode(t, c, data) // either outcome is right
		data[i] ^= 0x82
	}
}

func FuzzDecode(f *testing.F) {
	c := must(codec.For[rich]())
	for _, v := range append(several(rand.New(rand.NewPCG(5, 6)), 3, randomRich), rich{}, sample()) {
		f.Add(c.Append(nil, &v))
	}
	f.Fuzz(func(t *testing.T, data []byte) { _ = checkDecode(t, c, data) })
}
