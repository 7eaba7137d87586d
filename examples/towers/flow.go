package main

import (
	"context"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/ticklite"
)

// flowTicks is how long a search has. Its field takes effect exactly this much
// later on every peer, and until then creeps follow the old one.
const flowTicks = 10

// heading is an index into steps. Zero means that there is no way to the keep.
type heading uint8

var steps = [...]plain.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

var (
	flow      = attributes.DefineGlobal[plain.Grid[heading]]("flow")
	flowStale = attributes.DefineGlobal[bool]("flow-stale")
	surveyors = ticklite.Define[surveyor]("surveyor")

	findFlow = harvester.DefineJob("flow", harvester.JobConfig{Longest: flowTicks},
		func(_ context.Context, w *harvester.Window, goal plain.Point) error {
			field := search(board.Get(w), goal)
			return w.Batch(0, func(b *harvester.Batch) { flow.Set(b, field) })
		})
)

// surveyor starts a search when the board has changed. It lets a running one
// finish: if each change cancelled it, steady building would keep the old field for ever.
type surveyor struct{ job ticklite.ID }

func (s *surveyor) Apply(w *ticklite.Writer) {
	if flowStale.Get(w) && !findFlow.Pending(w, s.job) {
		s.job = findFlow.Start(w, keep, flowTicks)
		flowStale.Set(w, false)
	}
}

// search works breadth first from the goal, so one pass serves every creep.
func search(cells plain.Grid[entity.ID], goal plain.Point) plain.Grid[heading] {
	var seen [side][side]bool
	seen[goal.Y][goal.X] = true
	queue := append(make([]plain.Point, 0, side*side), goal)
	return plain.NewGrid[heading](side, side).Edit(func(set func(plain.Point, heading)) {
		for ; len(queue) > 0; queue = queue[1:] {
			for h := heading(1); int(h) < len(steps); h++ {
				cell := queue[0].Sub(steps[h])
				if !cells.Contains(cell) || seen[cell.Y][cell.X] {
					continue
				}
				seen[cell.Y][cell.X] = true
				// A built cell gets a heading too, for a creep that was standing there.
				set(cell, h)
				if cells.At(cell) == 0 {
					queue = append(queue, cell)
				}
			}
		}
	})
}

// nextCell is where a creep goes from a cell. With no way round it makes straight
// for the keep, over any towers, so that sealing the keep in does not win the game.
func nextCell(field plain.Grid[heading], from plain.Point) plain.Point {
	if !field.Contains(from) || field.At(from) == 0 {
		return keep
	}
	return from.Add(steps[field.At(from)])
}
