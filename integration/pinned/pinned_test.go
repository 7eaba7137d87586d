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
		{"arena", game, 600, 0xbcf0a805a054184f, 0x0b9fcd1c27cbeec9},
		{"pile", configOf(standard.Pile(300)), 480, 0xc014ebff1563b73e, 0x1e45eab71ed34f02},
		{"pyramid", configOf(standard.Pyramid(20)), 240, 0xa562df7eaeb85c7c, 0x3dc465f672fe39cb},
		{"joints", configOf(standard.Workshop()), 1200, 0x0fe5e9996feb9f89, 0x71ca455fb8c0bd0a},
		{"swarm", configOf(standard.Swarm(400)), 480, 0x3e709a950de6607c, 0xa1b2bb46fadf9e7c},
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
