package abi

import (
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/harvester"
)

// post is where one world's windows of a host's system wait to be polled.
type post struct {
	name      string
	inbox     *harvester.Inbox
	ownThread bool

	mu     sync.Mutex
	memory []byte
}

// recall is the system's Snapshot.
func (p *post) recall() ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.memory, nil
}

// remember is the system's Restore.
func (p *post) remember(memory []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.memory = slices.Clone(memory)
	return nil
}
