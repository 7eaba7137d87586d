package shadow

import "github.com/shadowtick/shadowtick/cadence"

// Realm is a read-only world that trails the live one by a fixed number of
// ticks. It takes over the pages that each step wrote and copies nothing, so any
// number of realms can trail at no cost to the tick. It is safe from any
// goroutine and needs no closing.
type Realm struct {
	chain *chain
	lag   cadence.Tick
}

// Tick returns the realm's state: the live tick less the lag, or the oldest one
// retained if the simulation has not run that far.
func (r *Realm) Tick() cadence.Tick { return r.tick(r.chain.World().Store.Span()) }

func (r *Realm) tick(oldest, newest cadence.Tick) cadence.Tick { return max(oldest, newest-r.lag) }

// Pin returns a view of the realm's state now, which stays as it is while the
// realm moves on. It fails only if MaxViews are held.
func (r *Realm) Pin() (*View, error) {
	return r.chain.pinForHost(func(oldest, newest cadence.Tick) (cadence.Tick, error) {
		return r.tick(oldest, newest), nil
	})
}
