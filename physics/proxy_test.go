package physics_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func TestProxiesAreAsIfMadeAfresh(t *testing.T) {
	r, random := newRig(t, physics.Config{Gravity: earth}), fixed.NewRand(4, 0, 0)
	r.fair()
	r.step(0)
	for round := range uint64(100) {
		r.meddle(round, 20)
		r.step(1)
		if good, wrong := r.world.CheckProxies(); good < 100 || wrong > 0 {
			t.Fatalf("round %d: %d proxies are good and %d are wrong", round, good, wrong)
		}
		if round > 5 && random.Chance(one/5) {
			r.restore(r.live.Tick - 1)
		}
	}
}
