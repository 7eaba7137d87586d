package present

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/physics"
)

// Contact is a physics event, and the state that it came with.
type Contact struct {
	Tick cadence.Tick
	physics.Event
}

// pass holds the shots after the last frame's, up to a tick. The caller has the reel's lock.
func (s *Stage) pass(shots []*shot, through cadence.Tick) {
	f := &s.frame
	first := f.Tick + 1
	if f.tween.to == nil || f.tween.to.access.World != shots[0].access.World {
		first = s.reel.origin + 1
	}
	f.LostTicks = int(max(0, shots[0].tick-first))
	for _, shot := range shots {
		if first <= shot.tick && shot.tick <= through {
			shot.holders++
			s.passed = append(s.passed, shot)
		}
	}
}

func (s *Stage) gatherContacts() {
	f := &s.frame
	f.Contacts = f.Contacts[:0]
	for _, shot := range s.passed {
		for event := range shot.view.Physics().Events() {
			f.Contacts = append(f.Contacts, Contact{shot.tick, event})
		}
	}
	s.reel.mu.Lock()
	defer s.reel.mu.Unlock()
	s.passed = s.reel.drop(s.passed, len(s.passed))
}
