package abi

import "testing"

func TestAShortBufferIsLeftAloneAndToldTheSize(t *testing.T) {
	h, out := trial{T: t}, Out[byte]{Room: []byte("xxx"), Needed: new(uint32)}
	h.gives(PutText(out, "abc"), ShortBuffer, "capacity of 4")
	h.gives(out.Put([]byte("abcde")), ShortBuffer, "capacity of 5")
	if string(out.Room) != "xxx" || *out.Needed != 5 {
		t.Errorf("got %q and %d", out.Room, *out.Needed)
	}
	if h.ok(PutText(out, "ab")); string(out.Room) != "ab\x00" || *out.Needed != 3 {
		t.Errorf("got %q and %d", out.Room, *out.Needed)
	}
}
