package abi

import (
	"sync"

	"github.com/shadowtick/shadowtick/sim"
)

// game is the rules that a host has described so far.
type game struct {
	mu sync.Mutex
}

// plan is what one world is made from. Its systems serve no other.
type plan struct {
	config  sim.Config
	systems systems
	meta    map[string]string // of saves and replays
}

// planOf returns a plan for a new world of a game. options may be nil.
func planOf(h Game, options *Options) (*plan, error) {
	_, err := lookup[*game](h, "game")
	return &plan{}, err
}
