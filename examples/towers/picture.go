package main

import (
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
)

// The picture reaches this many cells from the keep, to fit a terminal.
const reachX, reachY = 38, 7

// draw prints the middle of the map and the score.
func draw(out io.Writer, s *sim.Sim) error {
	v, err := s.Pin()
	if err != nil {
		return err
	}
	defer v.Release()

	glyphs := map[plain.Point]string{keep: "K"}
	for _, gate := range gates {
		for _, cell := range route(flow.Get(v), gate) {
			glyphs[cell] = "."
		}
		glyphs[gate] = "G"
	}
	for _, t := range towers.All(v) {
		glyphs[t.Cell] = towerKinds.Get(v, t.Kind).Glyph
	}
	for id, kind := range creeps.All(v) {
		glyphs[plain.PointOf(v.Physics().Position(id))] = string(kind)
	}
	for y := keep.Y + reachY; y >= keep.Y-reachY; y-- {
		for x := keep.X - reachX; x <= keep.X+reachX; x++ {
			fmt.Fprintf(out, "%1.1s", glyphs[plain.Point{X: x, Y: y}])
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "tick %d: lives %d, gold %v, kills %d, hash %016x\n",
		v.Tick(), lives.Get(v), gold.Get(v), kills.Get(v), v.Hash())
	return nil
}
