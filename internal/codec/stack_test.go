package codec_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/shadowtick/shadowtick/internal/codec"
)

//go:noinline
func growStack(frames int) byte {
	var frame [1024]byte
	if frames > 0 {
		frame[frames] = growStack(frames - 1)
	}
	return frame[frames]
}

// The collector moves a stack that is mostly empty, at any call. With -race there
// are calls that the source does not show.
func TestValuesOnTheStackSurviveItsMoving(t *testing.T) {
	c, err := codec.For[[2]uint64]()
	if err != nil {
		t.Fatal(err)
	}
	var finished atomic.Bool
	go func() {
		for range 300 {
			runtime.GC()
		}
		finished.Store(true)
	}()
	var bytes []byte
	for n, wrong := uint64(1), 0; !finished.Load(); n++ {
		if n%1024 == 0 {
			growStack(100)
			runtime.Gosched() // for builds with one thread
		}
		var got [2]uint64
		want := [2]uint64{n, ^n}
		bytes = c.Append(bytes[:0], &want)
		if _, err := c.Decode(bytes, &got); (err != nil || got != want) && wrong < 3 {
			wrong++
			t.Errorf("%x came back as %x, %v", want, got, err)
		}
	}
}
