package abi

import "github.com/shadowtick/shadowtick/lockstep"

func dial(string, lockstep.Config) (*lockstep.Session, carrier, error) {
	return nil, nil, Invalid.Errorf("the WebAssembly build has no sockets: pass a NULL url, and carry the packets")
}
