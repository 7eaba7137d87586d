package abi

import (
	"sync"

	"github.com/shadowtick/shadowtick/ticklite"
)

// inputs holds what each player holds, and the orders that no step has delivered.
type inputs struct {
	mu      sync.Mutex
	players []ticklite.Input
}

// take returns player 0's input for a session, which then owns its orders.
func (in *inputs) take() (input ticklite.Input) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.players) > 0 {
		input, in.players[0].Orders = in.players[0], nil
	}
	return input
}
