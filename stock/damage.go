package stock

import (
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// MaxProposals is the most calls of Hurt that can wait for the resolver. Passing
// it fails the step.
const MaxProposals = 1 << 18

var (
	// Health is what damage takes. An entity with none above zero cannot be hurt.
	Health = attributes.Define[fixed.Q32]("stock.health")
	// Shield takes damage before Health does.
	Shield = attributes.Define[fixed.Q32]("stock.shield")
	// Tags is the set "stock".
	Tags = attributes.DefineTags("stock", "dead")
	// Dead is the tag "stock/dead", which comes with the event [Died]. A game that
	// revives the entity removes it.
	Dead = Tags.Tag("dead")

	resolvers = ticklite.Define[resolver]("stock.resolver", ticklite.In(ticklite.Resolve))
	// standby installs after the ticklites, by the name of its kind.
	standby = state.NewDef("ticklite standby", resolvers.Name(), func(w *state.World) (any, error) {
		return schedulerOf(w).Standby(resolvers.Name()), nil
	})
)

// Damage is a wound that is yet to be settled.
type Damage struct {
	// Amount is 0 or more. To heal, add to Health.
	Amount fixed.Q32
	// Source is whom the events credit.
	Source entity.ID
	// Pierce goes past the shield.
	Pierce bool
}

func (d Damage) check() error {
	if d.Amount < 0 {
		return fmt.Errorf("the damage is %v: use 0 or more, and heal by adding to stock.Health", d.Amount)
	}
	return nil
}

// Hurt proposes damage. The Resolve phase settles all of a step's proposals in the
// order made, after its heals and requests. One made while they are
// being settled, or later, waits a step.
func Hurt(w access.Writer, target entity.ID, d Damage) {
	a := state.Writing(w)
	serviceOf(a).hurt.Do(a, target, d)
}

type proposal struct {
	Target entity.ID
	Damage Damage
}

func (s *service) propose(a *state.Access, target entity.ID, d Damage) bool {
	if !a.Alive(target) {
		return false
	}
	if s.proposals.Len() >= MaxProposals {
		panic(fmt.Errorf("cannot propose more damage: the limit is %d in a step; spread it over more ticks", MaxProposals))
	}
	if s.proposals.Len() == 0 {
		hasten := a.World.Part(standby).(func(ticklite.ID))
		hasten(resolvers.Add(s.writer(a), resolver{}))
	}
	*s.proposals.Append() = proposal{target, d}
	return true
}

// resolver exists only while there are proposals.
type resolver struct{}

func (*resolver) Apply(w *ticklite.Writer) {
	list := serviceOf(state.Writing(w)).proposals
	// What handlers propose meanwhile waits, so that two thorny foes cannot hang a step.
	settled := list.Len()
	for i := range settled {
		list.At(i).settle(w)
	}
	left := list.Len() - settled
	for i := range left {
		*list.Edit(i) = *list.At(settled + i)
	}
	list.Truncate(left)
	w.End()
}

func (*resolver) Expire(w *ticklite.Writer, _ ticklite.Ending) {
	if serviceOf(state.Writing(w)).proposals.Len() > 0 {
		resolvers.Add(w, resolver{})
	}
}

func (p proposal) settle(w *ticklite.Writer) {
	health := Health.Get(w, p.Target)
	if health <= 0 || p.Damage.Amount <= 0 {
		return
	}
	var absorbed fixed.Q32
	if shield := Shield.Get(w, p.Target); shield > 0 && !p.Damage.Pierce {
		absorbed = min(shield, p.Damage.Amount)
		Shield.Set(w, p.Target, shield-absorbed)
	}
	taken := min(health, p.Damage.Amount-absorbed)
	if taken > 0 {
		Health.Set(w, p.Target, health-taken)
	}
	e := Event{Name: Damaged, Subject: p.Target, Source: p.Damage.Source, Amount: absorbed + taken}
	emit(w, e)
	if taken == health && Health.Get(w, p.Target) <= 0 { // a handler may have saved it
		Dead.Add(w, p.Target)
		e.Name = Died
		emit(w, e)
	}
}
