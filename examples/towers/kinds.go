package main

import (
	"embed"
	"errors"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/tables"
)

// towerKind is a row of data/towers.csv. One with no Damage only blocks the way.
type towerKind struct {
	Name        tables.Key[towerKind]
	Glyph       string
	Cost        int32
	Range       fixed.Q32 // in cells
	Damage      fixed.Q32
	ReloadTicks uint32
}

// creepKind is a row of data/creeps.csv.
type creepKind struct {
	Name   tables.Key[creepKind]
	Health fixed.Q32
	Speed  fixed.Q32 // in cells a second
	Bounty int32     // gold for the player who kills it
	Bite   int32     // lives lost if it reaches the keep
}

// waveKind is a row of data/waves.json, which is in order of FromTick.
type waveKind struct {
	Name     tables.Key[waveKind]
	FromTick cadence.Tick
	GapTicks int32
	Creeps   plain.List[tables.Key[creepKind]]
}

// Check lets tables.Load report a designer's slip with its file and line.
func (k waveKind) Check() error {
	if k.GapTicks < 1 {
		return errors.New("gap ticks must be 1 or more")
	}
	return nil
}

var (
	towerKinds = tables.Define[towerKind]("towers")
	creepKinds = tables.Define[creepKind]("creeps")
	waveKinds  = tables.Define[waveKind]("waves")
)

//go:embed data
var data embed.FS
