package wire

import (
	"bytes"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
)

func TestASaveIsCutAndPutTogether(t *testing.T) {
	var a Assembly
	for _, size := range []int{0, 1, MaxChunk, 0, 2*MaxChunk + 1} {
		save := bytes.Repeat([]byte("abcdefg"), size)[:size]
		chunks := Cut(7, save)
		for i, chunk := range chunks {
			got, done, err := a.Add(chunk)
			if err != nil || done != (i == len(chunks)-1) || done && !bytes.Equal(got, save) {
				t.Errorf("chunk %d of %d bytes: %d bytes, %v, %v", i, size, len(got), done, err)
			}
		}
	}
}

func TestAChunkOutOfPlaceIsAnError(t *testing.T) {
	var a Assembly
	if _, _, err := a.Add(&Save{Tick: 7, Size: 2, Data: []byte{1}}); err != nil {
		t.Fatal(err)
	}
	for _, chunk := range []*Save{
		{Tick: 7, Size: 2, Data: []byte{1}},
		{Tick: 8, Size: 2, Offset: 1},
		{Tick: 7, Size: 3, Offset: 1},
		{Tick: 7, Size: 2, Offset: 1, Evidence: true},
		{Tick: 7, Size: 2, Offset: 1, Data: []byte{1, 2}},
	} {
		if _, _, err := a.Add(chunk); err == nil {
			t.Errorf("%+v was taken", chunk)
		}
	}
}

func TestDueAfterIsTheNextExpiry(t *testing.T) {
	s := System{Width: 8, Offset: 3}
	for tick, want := range map[cadence.Tick]cadence.Tick{0: 11, 3: 11, 10: 11, 11: 19, 18: 19} {
		if got := s.DueAfter(tick); got != want {
			t.Errorf("after %d: %d, not %d", tick, got, want)
		}
	}
}
