package capi

import (
	"github.com/shadowtick/shadowtick/internal/abi"
	"github.com/shadowtick/shadowtick/scene"
)

// Game is the part of a game that is written in Go.
type Game struct {
	// Version becomes sim.Config.Version. Change it when a change of code changes results.
	Version string
	// Registry returns the definitions and systems, without the stock ones. It is called
	// for each world, so that no two share a system's memory. It may be nil.
	Registry func() scene.Registry
}

// Register adds a Go game to every game that a host makes. Call it from an init
// function, as a library's main never runs. Several calls add up, and their versions
// are joined by spaces.
func Register(game Game) { abi.Supply(game.Version, game.Registry) }
