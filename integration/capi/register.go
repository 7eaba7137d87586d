package capi

import (
	"github.com/shadowtick/shadowtick/internal/abi"
	"github.com/shadowtick/shadowtick/scene"
)

// Register adds a Go game's definitions and systems to every game that a host makes,
// beside the stock ones, which it must leave out. Call it from an init function, as a
// library's main never runs. registry is called for each world, so that no two share a
// system's memory.
func Register(registry func() scene.Registry) { abi.Supply(registry) }
