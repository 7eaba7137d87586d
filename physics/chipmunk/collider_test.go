package chipmunk

import (
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/internal/geom"
)

func TestFeaturesDifferInSixteenBits(t *testing.T) {
	seen := map[uint16]bool{}
	for a := range cp.HashValue(geom.MaxPoints) {
		for b := range cp.HashValue(geom.MaxPoints) {
			seen[uint16(cp.HashPair(cp.HashPair(hashIDA, a), cp.HashPair(hashIDB, b)))] = true
		}
	}
	if len(seen) != geom.MaxPoints*geom.MaxPoints {
		t.Errorf("%d features for %d pairs of corners", len(seen), geom.MaxPoints*geom.MaxPoints)
	}
}
