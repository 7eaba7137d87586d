package abi

import (
	"math"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/fixed"
)

func TestAdvanceTurnsTimeIntoStepsWithoutDrift(t *testing.T) {
	h := newTrial(t)
	w := h.world(nil)
	for range 143 {
		h.ok(WorldAdvance(w, int64(7*time.Millisecond)))
	}
	h.at(w, 120)
	h.ok(WorldAdvance(w, math.MaxInt64))
	h.at(w, 150)
	h.ok(WorldScale(w, 0))
	h.ok(WorldAdvance(w, int64(time.Second)))
	h.ok(WorldScale(w, 4*fixed.One))
	h.ok(WorldAdvance(w, 0))
	h.at(w, 150)
	h.ok(WorldAdvance(w, int64(100*time.Millisecond)))
	h.at(w, 198)
	h.ok(WorldScale(w, fixed.One/1024))
	for range 30 {
		h.ok(WorldAdvance(w, int64(MaxOwed)))
	}
	h.at(w, 198)
	h.ok(WorldAdvance(w, int64(MaxOwed)))
	h.at(w, 199)
	h.gives(WorldAdvance(w, -1), Invalid, "elapsed_ns")
	h.gives(WorldScale(w, -1), Invalid, "out of range")
}
