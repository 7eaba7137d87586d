package store

import "github.com/shadowtick/shadowtick/cadence"

// Repin is Pin for the newest snapshot, without allocating: it uses the memory of
// a pin that the caller has released, unless that is nil or another still holds it.
func (s *Store) Repin(released *Pin, depth int) *Pin {
	s.mu.Lock()
	defer s.mu.Unlock()
	pin := released
	if pin == nil || pin.holders > 0 {
		pin = new(Pin)
	}
	pin.snapshots, pin.holders = pin.snapshots[:0], 1
	for tick := max(s.oldest, s.newest-cadence.Tick(depth)); tick <= s.newest; tick++ {
		pin.snapshots = append(pin.snapshots, s.At(tick))
	}
	s.pins = append(s.pins, pin)
	return pin
}
