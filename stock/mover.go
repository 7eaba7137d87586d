package stock

import (
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	// MoverSkin is the gap that a mover keeps from all that is solid: 5 mm.
	MoverSkin = fixed.One / 200
	// MaxMoverSpeed is 1,000 metres a second. Steering for more gives this much.
	MaxMoverSpeed = 1000 * fixed.One
	// MaxMoverSlope bounds Mover.MaxSlope: 85°.
	MaxMoverSlope = fixed.Pi * 85 / 180
	// MaxMoverStep bounds Mover.Step.
	MaxMoverStep = 100 * fixed.One
)

// Mover is how a character moves. The zero value suits a game seen from above.
type Mover struct {
	// Gravity says which way is down, and is apart from that of the physics. With
	// none there is no ground, and everything is a wall.
	Gravity fixed.Vec
	// MaxSlope is the steepest ground, in radians. Zero stands for 45°.
	MaxSlope fixed.Q32
	// Step is the highest ledge that it walks up or down without leaving the ground.
	Step fixed.Q32
	// Acceleration is how fast it takes up Steering.Velocity, and AirAcceleration
	// how fast while it falls or jumps. Zero is at once.
	Acceleration, AirAcceleration fixed.Q32
	// MaxFall bounds the speed of a fall. Zero stands for MaxMoverSpeed.
	MaxFall fixed.Q32
	// Shapes on a OneWay layer are solid only from above.
	OneWay physics.Layers
	// Dynamic bodies on a Pushes layer are shoved aside, where others are obstacles.
	Pushes physics.Layers
}

// Steering is what a game asks of a mover.
type Steering struct {
	// Velocity is wanted until it is changed. Under gravity only the part across
	// gravity counts, as a speed along the ground and relative to it.
	Velocity fixed.Vec
	// Jump, if not zero, becomes the upward speed, on the ground or off it. Kick is
	// then added to the velocity. The mover sets both back to zero.
	Jump fixed.Q32
	Kick fixed.Vec
	// Drop lets it fall through one-way shapes.
	Drop bool
	// Teleport puts it at To, at rest, in place of this step's move. The mover sets
	// both back to zero.
	Teleport bool
	To       fixed.Vec
}

// Motion is what a mover's last step came to.
type Motion struct {
	// Velocity is its own, without Carried. On the ground it has no upward part.
	Velocity fixed.Vec
	// Carried is the velocity of the ground underfoot. In the air it is what is left
	// of that, across gravity.
	Carried fixed.Vec
	// If Grounded, it stands on Shape of the body Ground, at Point, where the
	// surface faces along Normal. Otherwise these are zero.
	Grounded      bool
	Ground        entity.ID
	Shape         physics.ShapeNumber
	Point, Normal fixed.Vec
	// Wall is the normal of a wall or steep slope that it ran into, or zero.
	Wall fixed.Vec
	// Ceiling is set if it hit one, and Crushed if it overlaps something and found
	// no way out.
	Ceiling, Crushed bool

	// Where the mover and its ground should now be. If not, the game has moved them.
	position, groundPosition fixed.Vec
	groundRot                fixed.Rot
	driver                   ticklite.ID
}

var (
	// Movers holds what AddMover was given. Set changes it, and Remove stops the mover.
	Movers = attributes.Define[Mover]("stock.mover")
	// Steer steers movers. A write takes effect in the same step, unless it comes late
	// in the Resolve phase.
	Steer = attributes.Define[Steering]("stock.steering")
	// Motions tells how each mover fares, from its first step on.
	Motions = motions.ReadOnly

	motions   = attributes.Define[Motion]("stock.motion")
	moverKind = ticklite.Define[moverDriver]("stock.move", ticklite.In(ticklite.Resolve))
)

// AddMover makes a character of an entity with a kinematic body. From the next step
// it sets that body's velocity so that its first solid shape goes where Steer says,
// as far as the world allows. A bad Mover is refused, and another type of body fails
// that step. If its body is changed so later, the mover rests until it is changed back.
func AddMover(w access.Writer, id entity.ID, m Mover) {
	Movers.Set(w, id, m)
	moverKind.Add(w, moverDriver{fresh: true}, ticklite.Owner(id))
}

// Check returns an error that names the first bad field and its remedy.
func (m Mover) Check() error {
	for _, field := range [...]struct {
		name             string
		value, low, high fixed.Q32
	}{
		{"Gravity.X", m.Gravity.X, -physics.MaxGravity, physics.MaxGravity},
		{"Gravity.Y", m.Gravity.Y, -physics.MaxGravity, physics.MaxGravity},
		{"MaxSlope, in radians,", m.MaxSlope, 0, MaxMoverSlope},
		{"Step", m.Step, 0, MaxMoverStep},
		{"Acceleration", m.Acceleration, 0, fixed.Max},
		{"AirAcceleration", m.AirAcceleration, 0, fixed.Max},
		{"MaxFall", m.MaxFall, 0, MaxMoverSpeed},
	} {
		if field.value < field.low || field.value > field.high {
			return fmt.Errorf("the mover's %s is %v: use %v to %v", field.name, field.value, field.low, field.high)
		}
	}
	return nil
}

// moverDriver plans a step in Calculate, beside the others. Apply plans it again only
// if the mover has been steered anew since, so steering never lags by a tick. The
// fields are zero between steps, from its first on.
type moverDriver struct {
	fresh    bool
	mover    Mover
	steering Steering
	next     Motion
	velocity fixed.Vec
}

func (d *moverDriver) Calculate(v *ticklite.View) {
	d.mover, d.steering = Movers.Get(v, v.Owner()), Steer.Get(v, v.Owner())
	if d.fresh && Movers.Has(v, v.Owner()) {
		if body, ok := v.Physics().Body(v.Owner()); ok && (body.Type != physics.Kinematic || hullOf(v) == nil) {
			panic(fmt.Errorf("entity %v cannot be a mover: give it a body of type physics.Kinematic with a shape that is not a sensor", v.Owner()))
		}
	}
	if Movers.Has(v, v.Owner()) {
		d.next, d.velocity = planStride(v, &d.mover, &d.steering)
	}
}

func (d *moverDriver) Apply(w *ticklite.Writer) {
	id, plan := w.Owner(), *d
	*d = moverDriver{}
	last := motions.Get(w, id)
	if last.driver != 0 && last.driver != w.Self() {
		if _, running := moverKind.Get(w, last.driver); running {
			w.End() // AddMover was called twice
			return
		}
	}
	if !Movers.Has(w, id) {
		physics.SetVelocity(w, id, fixed.Vec{})
		motions.Remove(w, id)
		w.End()
		return
	}
	mover, steering := Movers.Get(w, id), Steer.Get(w, id)
	if mover != plan.mover || steering != plan.steering {
		plan.next, plan.velocity = planStride(&w.View, &mover, &steering)
	}
	if plan.next.driver = w.Self(); plan.next != last {
		motions.Set(w, id, plan.next)
	}
	if body, _ := w.Physics().Body(id); body.Type == physics.Kinematic && plan.velocity != body.Velocity {
		physics.SetVelocity(w, id, plan.velocity)
	}
	if steering.Teleport {
		physics.SetPosition(w, id, steering.To)
	}
	if lasting := (Steering{Velocity: steering.Velocity, Drop: steering.Drop}); lasting != steering {
		Steer.Set(w, id, lasting)
	}
}
