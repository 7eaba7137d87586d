package link

import (
	"testing"

	"github.com/shadowtick/shadowtick/internal/netsim"
)

func TestRepeatsGiveWayOnAPathTooNarrowForThem(t *testing.T) {
	// The inputs are 3,000 bytes a second, and 25,000 with all of their repeats.
	p := newPair(t, 1, netsim.Conditions{Delay: 50 * ms, Loss: 10, Rate: 15_000})
	for range 3600 {
		p.play(50)
	}
	if median := p.b.percentile(50); median > 80*ms {
		t.Errorf("inputs took %v at the median", median)
	}
}
