package stock

import (
	"errors"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	// Weapons gives an entity a [Weapon]. For several, give each an entity of its own.
	Weapons = attributes.Define[Weapon]("stock.weapon")

	// A reload ends first thing in its step, so any phase can then fire.
	reloads = ticklite.Define[reload]("stock.reload", ticklite.In(ticklite.Early), ticklite.Once())
)

// Weapon limits how often something can be done. With only Cooldown set it suits
// any ability.
type Weapon struct {
	// Cooldown is the least ticks from one shot to the next.
	Cooldown uint32
	// Magazine is the shots between reloads. Zero needs no ammunition.
	Magazine uint32
	// ReloadTicks is how long a reload takes, kept within 1 and ticklite.MaxTicks.
	ReloadTicks uint32
	// Spare is the rounds outside the magazine. Unless Limited, they never run out.
	Spare   uint32
	Limited bool

	// Spent is the rounds missing from the magazine.
	Spent uint32
	// Ready is the first tick from which a step may fire.
	Ready cadence.Tick
	// Reloading is the ticklite of the reload under way, or zero. Cancel it to
	// interrupt.
	Reloading ticklite.ID
}

// Rounds returns what is in the magazine.
func (x Weapon) Rounds() uint32 { return x.Magazine - min(x.Spent, x.Magazine) }

func (x Weapon) canFire(tick cadence.Tick) bool {
	return tick >= x.Ready && x.Reloading == 0 && (x.Magazine == 0 || x.Spent < x.Magazine)
}

// refill is how many rounds a reload would add.
func (x Weapon) refill() uint32 {
	if x.Limited {
		return min(x.Magazine-x.Rounds(), x.Spare)
	}
	return x.Magazine - x.Rounds()
}

// CanFire reports whether an entity has a weapon that is cool, loaded and not
// being reloaded.
func CanFire(r access.Reader, id entity.ID) bool {
	return Weapons.Get(r, id).canFire(state.Reading(r).Tick) && Weapons.Has(r, id)
}

// Fire spends a round and starts the cooldown if [CanFire], and reports whether it
// did. The last round starts a reload. What the shot does is up to the caller.
//
// In a batch it returns true, and the whole batch is skipped unless the weapon can
// fire as the batch's turn comes. So call it once a batch for each weapon.
func Fire(w access.Writer, id entity.ID) bool {
	a := state.Writing(w)
	s := serviceOf(a)
	if a.Batch != nil {
		s.mustFire.Do(a, id, struct{}{})
	} else if !CanFire(peek.At(a), id) {
		return false
	}
	s.fire.Do(a, id, struct{}{})
	return true
}

// Reload starts to fill a magazine, unless it is full, is being filled, or there
// are no spare rounds.
func Reload(w access.Writer, id entity.ID) {
	a := state.Writing(w)
	serviceOf(a).reload.Do(a, id, struct{}{})
}

func (s *service) installWeapons(w *state.World) error {
	var problems [3]error
	s.fire, problems[0] = state.NewVerb(w, state.Verb[struct{}]{Name: "stock.fire", Apply: s.applyFire})
	s.reload, problems[1] = state.NewVerb(w, state.Verb[struct{}]{Name: "stock.reload", Apply: s.startReload})
	s.mustFire, problems[2] = state.NewVerb(w, state.Verb[struct{}]{Name: "require stock.fire", Guard: true, Apply: func(a *state.Access, id entity.ID, _ struct{}) bool {
		return CanFire(peek.At(a), id)
	}})
	return errors.Join(problems[:]...)
}

func (s *service) applyFire(a *state.Access, id entity.ID, _ struct{}) bool {
	if !CanFire(peek.At(a), id) {
		return false
	}
	x := Weapons.Get(peek.At(a), id)
	x.Ready = a.Tick + cadence.Tick(x.Cooldown)
	if x.Magazine > 0 {
		x.Spent++
	}
	Weapons.Set(s.writer(a), id, x)
	if x.Magazine > 0 && x.Rounds() == 0 {
		s.startReload(a, id, struct{}{})
	}
	return true
}

func (s *service) startReload(a *state.Access, id entity.ID, _ struct{}) bool {
	x := Weapons.Get(peek.At(a), id)
	if x.Reloading != 0 || x.refill() == 0 {
		return false
	}
	ticks := int(min(max(x.ReloadTicks, 1), ticklite.MaxTicks))
	x.Reloading = reloads.Add(s.writer(a), reload{}, ticklite.Owner(id), After(ticks))
	Weapons.Set(s.writer(a), id, x)
	return true
}

// reload leaves alone a weapon that has taken the place of the one it began on.
type reload struct{}

func (*reload) Apply(w *ticklite.Writer) {
	x := Weapons.Get(w, w.Owner())
	if x.Reloading != w.Self() {
		return
	}
	rounds := x.refill()
	x.Spent, x.Reloading = x.Magazine-x.Rounds()-rounds, 0
	if x.Limited {
		x.Spare -= rounds
	}
	Weapons.Set(w, w.Owner(), x)
	emit(w, Event{Name: Reloaded, Subject: w.Owner(), Amount: fixed.Ratio(int64(rounds), 1)})
}

func (*reload) Expire(w *ticklite.Writer, _ ticklite.Ending) {
	if x := Weapons.Get(w, w.Owner()); x.Reloading == w.Self() {
		x.Reloading = 0
		Weapons.Set(w, w.Owner(), x)
	}
}
