package abi

import (
	"errors"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// system is an outside system that the host serves, in one world.
type system struct {
	name     string
	inbox    harvester.Inbox
	mirrored bool

	mu     sync.Mutex
	memory []byte // replaced whole, and never changed
}

// systems are those of one world or session.
type systems []*system

// hostSystem returns the settings of a system that the host serves, to be kept in
// a game and listed in its scene registry. Only [hostSystems] makes it fit to run.
func hostSystem(settings harvester.System, ownThread bool) harvester.System {
	settings.Inbox = &harvester.Inbox{SameGoroutine: !ownThread}
	return settings
}

// hostSystems gives a configuration, which is for one simulation, its own copy of
// each system from [hostSystem]. Those that it lists already keep their settings.
func hostSystems(config *sim.Config, defined []harvester.System) systems {
	config.Systems = slices.Clone(config.Systems)
	var all systems
	for _, def := range defined {
		at := slices.IndexFunc(config.Systems, func(s harvester.System) bool { return s.Name == def.Name })
		if at < 0 {
			at, config.Systems = len(config.Systems), append(config.Systems, def)
		}
		listed := &config.Systems[at]
		if listed.Inbox == nil {
			continue // the scene runs a program in its place
		}
		s := &system{name: def.Name, mirrored: listed.Mode == harvester.Mirrored}
		s.inbox.SameGoroutine = def.Inbox.SameGoroutine
		listed.Inbox, listed.Snapshot, listed.Restore = &s.inbox, s.recall, s.remember
		all = append(all, s)
	}
	return all
}

func (s *system) recall() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.memory, nil
}

func (s *system) remember(memory []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.memory = slices.Clone(memory)
	return nil
}

func (all systems) named(name string) *system {
	for _, s := range all {
		if s.name == name {
			return s
		}
	}
	return nil
}

// ready reports whether the thread that steps has a window to poll. Asked before
// each step, it keeps a system that is never waited for from losing its windows.
func (all systems) ready() bool {
	return slices.ContainsFunc(all, func(s *system) bool { return s.inbox.SameGoroutine && s.inbox.Ready() })
}

// awaited reports whether a step's error is a stall that only the thread that steps can end.
func (all systems) awaited(err error) bool {
	stall, ok := errors.AsType[*harvester.Stall](err)
	if !ok {
		return false
	}
	s := all.named(stall.System)
	return s != nil && s.inbox.SameGoroutine
}
