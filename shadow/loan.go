package shadow

import "github.com/shadowtick/shadowtick/internal/state"

// borrow points a new or returned view at the newest state
// of a realm's world. That allocates nothing once the view has been used, and does
// not count towards MaxViews. The view's Release does nothing: call giveBack.
func borrow(r *Realm, v *View) {
	w, pin := r.chain.World(), v.access.Pin
	if v.access.World != w {
		pin = nil // another store's lock guards it
	}
	pin = w.Store.Repin(pin, max(w.Lookback(), 1))
	at := pin.Newest()
	v.access = state.Access{World: w, At: at, Tick: at.Tick, Pin: pin, WhyClosed: ErrReleased}
	v.reads, v.hash, v.borrowed = v.access.Reads(), at.Hash, true
}

// giveBack ends one call of borrow.
func giveBack(v *View) {
	v.access.Closed.Store(true)
	v.access.World.Store.Release(v.access.Pin)
}
