package stock

import (
	"cmp"
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// DefaultFlight is the lifetime in ticks of a projectile that is given no
// ticklite.For.
const DefaultFlight = 1200

// Projectiles is the kind of [Projectile]. [Launch] makes the entity too.
var Projectiles = ticklite.Define[Projectile]("stock.projectile", ticklite.For(DefaultFlight))

// launches installs after the ticklites, by the name of its kind.
var launches = state.NewDef("ticklite start", Projectiles.Name(), func(w *state.World) (any, error) {
	schedulerOf(w).OnAdd(Projectiles.Name(), func(p any, t state.Timing) { p.(*Projectile).launch(t) })
	return nil, nil
})

// Projectile despawns its owner at the first solid shape in its way, with a [Hit]
// event, or when its lifetime ends, with [Missed].
//
// Each run casts along the body's velocity, from where that puts it at the last run
// to where it will be in a tick. So at any speed it passes through nothing that is
// still, nor anything slower than itself that comes to meet it. With ticklite.Every
// it is cheaper, and finds a hit up to that many ticks late. What it flies before its
// first run and after its last is cast too.
type Projectile struct {
	// Damage is proposed to what it hits. It never hits Damage.Source.
	Damage Damage
	// Radius is in metres. Zero casts a ray.
	Radius fixed.Q32
	// Layers are those that it can hit. Zero is all.
	Layers physics.Layers

	// lead is the ticks flown between the last run, or the start, and the next. tail is
	// those from the last run to the end of its lifetime, once no other run is to come.
	// They stay as they are in between, so a flight changes no page.
	lead, tail    uint32
	launched      bool
	struck        entity.ID
	point, normal fixed.Vec
}

// Launch spawns a projectile with a body. Its shape is there to be drawn: it
// collides with nothing, and queries pass it by. The options are the ticklite's.
func Launch(w access.Writer, body physics.BodyDef, p Projectile, options ...ticklite.Option) entity.ID {
	id := w.Spawn()
	shape := physics.Circle(max(p.Radius, physics.MinSize))
	shape.Layer, shape.Mask, shape.Sensor = 0, 0, true
	physics.AddBody(w, id, body, shape)
	var room [4]ticklite.Option
	Projectiles.Add(w, p, append(append(room[:0], options...), ticklite.Owner(id))...)
	return id
}

// Check wants an owner, a damage of 0 or more, and a radius that can be cast.
func (p Projectile) Check(at ticklite.Site) error {
	if p.Radius < 0 || p.Radius > physics.MaxExtent {
		return fmt.Errorf("Projectile.Radius is %v: use 0 to %v", p.Radius, physics.MaxExtent)
	}
	return cmp.Or(checkOwner(at), p.Damage.check())
}

// launch leaves alone one that a document brings in mid-flight.
func (p *Projectile) launch(t state.Timing) {
	if p.launched {
		return
	}
	p.launched, p.lead = true, uint32(t.Offset)
	if t.For <= t.Offset {
		p.tail = uint32(t.For)
	}
}

// Calculate looks for a hit.
func (p *Projectile) Calculate(v *ticklite.View) {
	p.cast(v, p.lead)
	period, last := schedulerOf(state.Reading(v).World).Beat(v)
	p.lead, p.tail = uint32(period), 0
	if left := last - v.Tick() - 1; left > 0 && left < period {
		p.tail = uint32(left) + 1
	}
}

// cast covers the ticks behind the body, and the one ahead.
func (p *Projectile) cast(v *ticklite.View, behind uint32) {
	owner, space := v.Owner(), v.Physics()
	body, ok := space.Body(owner)
	if !ok {
		p.struck = 0
		return
	}
	rate := fixed.Q32(v.Rate())
	stride := fixed.Vec{X: body.Velocity.X / rate, Y: body.Velocity.Y / rate}
	from := body.Position.Sub(stride.Scale(fixed.Int(int(min(behind, ticklite.MaxTicks)))))
	from.X, from.Y = from.X.Clamp(-physics.MaxPoint, physics.MaxPoint), from.Y.Clamp(-physics.MaxPoint, physics.MaxPoint)
	ignore := [...]entity.ID{owner, p.Damage.Source}
	hit, _ := space.Cast(from, body.Position.Add(stride), p.Radius, physics.Filter{Layers: p.Layers, Ignore: ignore[:]})
	p.struck, p.point, p.normal = hit.Body, hit.Point, hit.Normal
}

// Apply settles a hit.
func (p *Projectile) Apply(w *ticklite.Writer) {
	if p.struck == 0 {
		return
	}
	if _, ok := w.Physics().Body(p.struck); !ok {
		return // it went earlier in this step
	}
	if p.Damage.Amount != 0 {
		Hurt(w, p.struck, p.Damage)
	}
	emit(w, Event{
		Name: Hit, Subject: w.Owner(), Source: p.Damage.Source, Target: p.struck,
		Amount: p.Damage.Amount, Point: p.point, Normal: p.normal,
	})
	w.Despawn(w.Owner())
}

// Expire settles the last stretch, or a miss. Cancelling the ticklite leaves the entity.
func (p *Projectile) Expire(w *ticklite.Writer, why ticklite.Ending) {
	if why != ticklite.Elapsed {
		return
	}
	if p.tail > 0 {
		p.cast(&w.View, p.tail-1)
		p.Apply(w)
	}
	if w.Alive(w.Owner()) {
		emit(w, Event{Name: Missed, Subject: w.Owner(), Source: p.Damage.Source, Point: w.Physics().Position(w.Owner())})
		w.Despawn(w.Owner())
	}
}
