package main

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	side       = 256 // of the map, in cells of one metre
	seats      = 2
	startGold  = 150
	startLives = 20
)

// The players defend one keep together. Creeps come in at the gates.
var (
	keep  = plain.Point{X: 128, Y: 128}
	gates = [...]plain.Point{{X: 92, Y: 128}, {X: 164, Y: 128}}
)

var (
	// board holds the tower on each cell. A Grid shares its unchanged pages, so
	// building copies and hashes 64 cells and not 65,536.
	board = attributes.DefineGlobal[plain.Grid[entity.ID]]("board")
	gold  = attributes.DefineGlobal[[seats]int32]("gold")
	lives = attributes.DefineGlobal[int32]("lives")
	kills = attributes.DefineGlobal[int32]("kills")
)

// newGame returns the rules, which every way of running the game shares.
func newGame() (sim.Config, error) {
	// The rows are part of the rules, so a peer or a replay with other numbers is
	// refused before it can desync.
	kinds, err := tables.Load(data, towerKinds, creepKinds, waveKinds)
	if err != nil {
		return sim.Config{}, err
	}
	return sim.Config{
		Version: "1",
		Rate:    30,
		Definitions: stock.Definitions(
			kinds, board, gold, lives, kills,
			build, sell, towers, builders, gunners,
			creeps, walkers, spawners, stock.On(stock.Died, payBounty),
			flow, flowStale, surveyors, findFlow,
		),
		Systems: []harvester.System{director},
		Setup:   setup,
	}, nil
}

func setup(w *ticklite.Writer) {
	board.Set(w, plain.NewGrid[entity.ID](side, side))
	flow.Set(w, plain.NewGrid[heading](side, side))
	flowStale.Set(w, true)
	lives.Set(w, startLives)
	for seat := range seats {
		earn(w, seat, startGold)
	}
	builders.Add(w, builder{})
	surveyors.Add(w, surveyor{})
}

func earn(w *ticklite.Writer, seat int, amount int32) {
	purses := gold.Get(w)
	purses[seat] += amount
	gold.Set(w, purses)
}

// centre returns the middle of a cell.
func centre(cell plain.Point) fixed.Vec {
	return cell.Vec().Add(fixed.Vec{X: fixed.Half, Y: fixed.Half})
}
