// Package pinned_test holds hashes that every CPU must reproduce. It imports
// little, so that it is quick to build for each and to run under an emulator.
package pinned_test

import (
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func configOf(scene standard.Scene) sim.Config {
	return sim.Config{Physics: physics.Config{Gravity: scene.Gravity}, Setup: func(w *ticklite.Writer) { scene.Build(w) }}
}

// The state hash covers every tick, and changes with the layout of the state too.
// The second hash is of where the bodies end up: if that changes, results did.
func TestPinnedHashes(t *testing.T) {
	game, err := arena.Config(arena.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name          string
		config        sim.Config
		ticks         int
		state, bodies uint64
	}{
		{"arena", game, 600, 0x6741c0148e329e09, 0x9aec4b4c99698526},
		{"pile", configOf(standard.Pile(300)), 480, 0x6cd2134271ed6278, 0x13a71a8c886e74f4},
		{"pyramid", configOf(standard.Pyramid(20)), 240, 0x5fc9adecc6c3baa3, 0xc40b682b442b01e9},
		{"joints", configOf(standard.Workshop()), 1200, 0x74cd482ff9843050, 0x4f1166e3fa1a02cf},
		{"swarm", configOf(standard.Swarm(400)), 480, 0xd4347e1dcec0b71c, 0x0853922b7450323a},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := rig.New(t, c.config)
			rig.Steps(t, s, c.ticks)
			bodies := fnv.New64a()
			for b := range rig.Pin(t, s).Physics().Bodies() {
				fmt.Fprintln(bodies, b.ID, b.Position, b.Angle, b.Velocity, b.Spin)
			}
			if s.Hash() != c.state || bodies.Sum64() != c.bodies {
				t.Errorf("the hashes are %#016x, %#016x; pinned are %#016x, %#016x", s.Hash(), bodies.Sum64(), c.state, c.bodies)
			}
		})
	}
}
