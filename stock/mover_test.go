package stock_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMoverSlidesAlongAWallFromAbove(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, stock.Mover{}, figure, xy(0, 0), slab(1, -9, 2, 9))
		c.head(3, 4)
		c.run(60)
		c.mustBeAt(0.595, 4, 1e-5)
		c.must(c.Wall == xy(-1, 0) && c.Velocity == xy(0, 4) && !c.Grounded, "a wall, and the velocity along it")
	})
}

func TestMoverComesToRestInAnyCorner(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, degrees := range []float64{15, 45, 90, 135, 170} {
			sin, cos := math.Sincos(degrees / 2 * math.Pi / 180)
			c := newCourse(t, stock.Mover{}, figure, xy(-9, 0.2), outline(-20*cos, 20*sin, 0, 0, -20*cos, -20*sin)...)
			c.head(60, 1)
			c.run(200)
			c.run(10, c.still)
			c.must(c.Velocity == fixed.Vec{} && c.at.X < 0, "to be stopped inside")
			c.head(-6, 0)
			c.run(1)
			c.must(nearly(c.moved.X, -0.1, 1e-6), "to back out freely")
		}
	})
}

func TestMoverCatchesOnNoSeam(t *testing.T) {
	testSeams(t, 0, 1e-5)
	// A round shape feels uneven tiles as slight slopes.
	testSeams(t, 1e-4, 2e-3)
}

func testSeams(t *testing.T, unevenness, within float64) {
	t.Helper()
	var tiles []physics.ShapeDef
	for i := range 130 {
		x, off := float64(i)/4-2, float64(i%3)*unevenness
		tiles = append(tiles, slab(x, -1, x+0.25, off))
	}
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		// The tiles are a wall, a floor, and a wall to fall along.
		for _, m := range []stock.Mover{{}, {Gravity: fixed.V(0, -20)}, {Gravity: fixed.V(10000, 0), MaxFall: 1}} {
			for _, speed := range []float64{0.5, 7.3, 40} {
				if m.MaxFall != 0 {
					m.MaxFall = metres(speed)
				}
				c := newCourse(t, m, figure, xy(0, 0), tiles...)
				c.head(speed, -3)
				c.run(2)
				c.run(40, func() {
					c.must(nearly(c.moved.X, speed/courseRate, within) && nearly(c.at.Y, 0.005, within), "an even pace")
				})
			}
		}
	})
}

func TestMoverDoesNotTunnel(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, m := range []stock.Mover{{}, walker()} {
			c := newCourse(t, m, figure, xy(0, 30), outline(-99, 0, 40, 0, 40, 99)...)
			c.steer(stock.Steering{Velocity: fixed.Vec{X: fixed.Max, Y: -fixed.Max}, Jump: -fixed.Max})
			c.run(9)
			c.mustBeAt(39.595, 0.005, 1e-4)
		}
	})
}

func TestMoverReportsItsGround(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, walker(), figure, xy(0, 2), slab(20, 0, 21, 1), physics.Segment(xy(-8, -6), xy(8, 6)))
		c.run(1)
		c.must(!c.Grounded && c.Ground == 0 && c.Velocity.Y < 0, "to fall")
		c.run(60)
		c.run(10, c.still, c.grounded)
		c.must(c.at.X == 0 && c.Ground == c.land && c.Shape == 1 && c.Normal.Dist(xy(-0.6, 0.8)) < metres(1e-6), "the slope, with no slide")
		c.must(nearly(c.Point.Y, 0.75*c.Point.X.Float64(), 1e-6), "a point on the slope")
		c.do(func(w *ticklite.Writer) { w.Despawn(c.land) })
		c.run(1)
		c.must(!c.Grounded && c.moved.Y < 0, "to fall once the ground is gone")
	})
}

func TestMoverKeepsToItsSlopeLimit(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, tc := range []struct {
			limit, degrees float64
			climbs         bool
		}{{0, 45, true}, {0, 47, false}, {0, 80, false}, {60, 60, true}, {20, 25, false}} {
			m, tan := walker(), math.Tan(tc.degrees*math.Pi/180)
			m.MaxSlope = metres(tc.limit * math.Pi / 180)
			land := outline(-30, 0, 1, 0, 21, 20*tan)
			c := newCourse(t, m, figure, xy(0, 0), land...)
			c.head(6, 0)
			c.run(40, c.grounded)
			if tc.climbs {
				c.must(c.at.Y > fixed.One && nearly(c.moved.Len(), 0.1, 1e-5), "to climb at full speed")
				continue
			}
			c.run(5, c.still)
			// A move may end half a millimetre into the skin, and is then pushed out and up.
			c.must(nearly(c.at.Y, 0.005, 5e-4) && c.Wall.X < 0, "to be stopped at the foot")
			c.steer(stock.Steering{Velocity: xy(20, 0), Jump: metres(4)})
			c.run(90, func() { c.must(c.at.Y < metres(0.41), "no lift from the slope") })
			c.must(c.Grounded && nearly(c.at.Y, 0.005, 1e-5), "to have slid back down")
		}
	})
}

func TestMoverStaysOnHillsAndStairs(t *testing.T) {
	hills := outline(-9, 0, 1, 0, 3, 2, 5, 0, 6, 0.3, 7, 0.3, 9, -1, 10, 0, 400, 0)
	stairs := []physics.ShapeDef{slab(-9, -1, 400, 0)}
	for i := range 6 {
		n := float64(i)
		stairs = append(stairs, slab(1+n/3, 0.3*n, 9-n/3, 0.3*n+0.3))
	}
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, land := range [][]physics.ShapeDef{hills, stairs} {
			for _, speed := range []float64{2, 7, 20, 90} {
				c := newCourse(t, walker(), figure, xy(0, 0), land...)
				c.head(speed, 0)
				c.run(int(15*courseRate/speed), c.grounded, func() { c.must(c.moved.X > 0 && c.Wall == fixed.Vec{}, "to go on") })
				c.must(c.at.X > fixed.Int(11) && nearly(c.at.Y, 0.005, 1e-5), "to be across")
			}
		}
	})
}

func TestMoverTakesOnlyStepsThatFit(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, speed := range []float64{0.5, 6, 60} {
			for _, land := range [][]physics.ShapeDef{
				{slab(-9, -1, 9, 0), slab(0.6, 0, 9, 0.32)},
				{slab(-9, -1, 9, 0), slab(0.6, 0, 9, 0.25), slab(0.6, 0.5, 9, 3)},
			} {
				c := newCourse(t, walker(), figure, xy(0, 0), land...)
				c.head(speed, 0)
				c.run(60, c.grounded)
				c.run(5, c.still)
				c.must(c.at.X < metres(0.45) && c.Wall.X < 0, "to be stopped")
			}
		}
		c := newCourse(t, walker(), figure, xy(0, 0), slab(-9, -1, 1, 0), slab(-9, -2, 9, -1))
		c.head(3, 0)
		fell := false
		c.run(90, func() { fell = fell || !c.Grounded })
		c.must(fell && c.Grounded && nearly(c.at.Y, -0.995, 1e-5), "to fall off a high ledge")
	})
}

func TestMoverJumpsAndHitsCeilings(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, walker(), figure, xy(0, 0.005), slab(-9, -1, 99, 0), slab(2, 2, 99, 3))
		c.steer(stock.Steering{Jump: fixed.Int(10)})
		c.run(30)
		c.mustBeAt(0, 2.505, 1e-5)
		c.run(31)
		c.run(3, c.grounded, c.still)

		c.head(6, 0)
		c.run(40)
		c.steer(stock.Steering{Velocity: xy(6, 0), Jump: fixed.Int(10)})
		bumps := 0
		c.run(60, func() {
			c.must(nearly(c.moved.X, 0.1, 1e-5), "to keep its pace")
			if c.Ceiling {
				bumps++
				c.must(c.Velocity.Y == 0, "to stop rising")
			}
		})
		c.must(bumps == 1 && c.Grounded, "one bump and a landing")
	})
}

func TestMoverStandsInACrevice(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, walker(), figure, xy(0.5, 5), outline(-3, 9, 0, 0, 3, 9)...)
		c.run(90)
		c.run(5, c.still, c.grounded)
	})
}

func TestMoverAcceleratesAndIsKicked(t *testing.T) {
	m := walker()
	m.Acceleration, m.AirAcceleration, m.MaxFall = fixed.Int(30), fixed.Int(6), fixed.Int(2)
	c := newCourse(t, m, slab(-0.4, 0, 0.4, 1), xy(0, 0), slab(-9, -1, 99, 0))
	c.head(6, 0)
	c.run(4)
	c.must(c.Velocity == xy(2, 0), "to gain 0.5 a tick")
	c.steer(stock.Steering{Kick: xy(8.5, 6)})
	c.run(41)
	c.must(!c.Grounded && nearly(c.Velocity.X, 6, 1e-6) && c.Velocity.Y == -m.MaxFall, "to lose 0.1 a tick in the air, and fall slowly")
}

func TestMoverWalksUnderAnyGravity(t *testing.T) {
	c := newCourse(t, stock.Mover{Gravity: fixed.V(20, 0)}, physics.Circle(fixed.Half), xy(0, 0), slab(1, -9, 2, 9))
	c.head(0, 3)
	c.run(60)
	c.mustBeAt(0.495, 3, 1e-5)
	c.must(c.Normal == xy(-1, 0), "to stand on the wall")
}

func TestMoverRidesPlatforms(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, layer := range []physics.Layers{1, 2} {
			m, deck := walker(), slab(-2, -0.1, 2, 0)
			m.OneWay, deck.Layer = 2, layer
			c := newCourse(t, m, figure, xy(0, 0.1))
			lift := c.add(physics.BodyDef{Type: physics.Kinematic}, deck)
			c.run(20)
			aboard := func() {
				c.must(c.Ground == lift && c.at.Sub(c.body(lift).Position).Dist(xy(0, 0.005)) < metres(1e-4), "to keep its place aboard")
			}
			for _, velocity := range []fixed.Vec{xy(3, 0), xy(-9, 12), xy(2, -25), xy(0, 25), xy(4, 0)} {
				c.do(func(w *ticklite.Writer) { physics.SetVelocity(w, lift, velocity) })
				c.grounded()
				c.run(20, aboard)
				c.must(c.Carried.Dist(velocity) < metres(1e-5), "the platform's velocity")
			}
			c.steer(stock.Steering{Jump: fixed.Int(5)})
			c.run(20)
			c.must(!c.Grounded, "to be in the air")
			c.run(20)
			aboard()

			c.steer(stock.Steering{Teleport: true, To: xy(500, 0)})
			c.run(5)
			c.must(!c.Grounded && c.at.X == fixed.Int(500), "a teleport to end the ride")
		}
	})
}

func TestMoverIsLeftWhereThePhysicsPutsIt(t *testing.T) {
	c := newCourse(t, walker(), physics.Circle(fixed.Half), xy(0, 0.6))
	c.add(physics.BodyDef{Type: physics.Kinematic, Velocity: xy(1, 0)}, slab(-2, -1, 2, 0))
	c.run(20)
	c.do(func(w *ticklite.Writer) { physics.SetPosition(w, c.hero, xy(50, 0)) })
	c.run(30)
	c.must(!c.Grounded && nearly(c.at.X, 50+1.0/courseRate, 1e-6), "one step's move on top of the teleport")
}

func TestMoverRidesACrateOnALift(t *testing.T) {
	c := newCourse(t, walker(), slab(-0.4, 0, 0.4, 1), xy(0, 1.1))
	lift := c.add(physics.BodyDef{Type: physics.Kinematic}, slab(-5, -1, 5, 0))
	crate := c.add(physics.BodyDef{Position: xy(0, 0.5)}, physics.Box(fixed.Int(2), fixed.One))
	c.run(30)
	for i := range 60 {
		c.do(func(w *ticklite.Writer) { physics.SetVelocity(w, lift, xy(0, float64(i)/30)) })
		c.must(c.Ground == crate, "to stand on the crate")
	}
	c.must(nearly(c.at.Y-c.body(lift).Position.Y, 1, 0.02), "to rise with both")
}

func TestMoverRidesATurningPlatform(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, walker(), figure, xy(3, 0.02))
		beam := c.add(physics.BodyDef{Type: physics.Kinematic}, slab(-5, -0.2, 5, 0))
		c.run(9)
		c.do(func(w *ticklite.Writer) { physics.SetSpin(w, beam, fixed.Half) })
		c.run(1)
		c.run(70, c.grounded, func() {
			c.must(nearly(c.Normal.Angle()-c.body(beam).Angle, math.Pi/2, 1e-4), "the beam's present normal")
		})
		c.must(nearly(c.at.Len(), 3, 0.3) && c.at.Y > metres(1.5), "to be lifted round")
		c.run(90)
		c.must(!c.Grounded, "to slide off once it is steep")
	})
}

func TestMoverIsPushedAndCrushedButNotThroughAWall(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, walker(), figure, xy(0, 0), outline(-9, 0, 2, 0, 2, 9)...)
		ram := c.add(physics.BodyDef{Type: physics.Kinematic, Velocity: xy(3, 0)}, slab(-9, 0, -1, 5))
		c.run(30)
		c.must(!c.Crushed && nearly(c.at.X-c.body(ram).Position.X, -0.595, 1e-5), "to be pushed along")
		c.run(20)
		c.must(c.Crushed && nearly(c.at.X, 1.595, 1e-5), "to be crushed against the wall")
	})
}

func TestMoverGetsOutOfOverlaps(t *testing.T) {
	var tiles []physics.ShapeDef
	for i := range 8 {
		tiles = append(tiles, slab(float64(i-4), -2, float64(i-3), 0))
	}
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for _, start := range []fixed.Vec{xy(0.3, -0.1), xy(0, -0.7), xy(0.1, -1.1)} {
			c := newCourse(t, walker(), figure, start, tiles...)
			c.run(40, func() { c.must(!c.Crushed, "a way out") })
			c.must(c.Grounded && nearly(c.at.Y, 0.005, 1e-5), "to end on top")
		}
		// A shaft with no room for the skin.
		c := newCourse(t, stock.Mover{}, figure, xy(0, 0), slab(-2, -9, -0.402, 9), slab(0.402, -9, 2, 9))
		c.run(2)
		c.run(5, c.still)
		c.head(0, 6)
		c.run(10)
		c.must(!c.Crushed && nearly(c.at.Y, 1, 1e-5), "to go along the shaft")
	})
}

func TestMoverPassesOneWayShapesFromBelow(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		m, shelf := walker(), slab(-2, 1.8, 2, 2)
		m.OneWay, shelf.Layer = 2, 2
		c := newCourse(t, m, figure, xy(0, 0), slab(-9, -1, 9, 0), shelf)
		c.steer(stock.Steering{Jump: fixed.Int(10)})
		c.run(60)
		c.mustBeAt(0, 2.005, 1e-5)
		c.steer(stock.Steering{Drop: true})
		c.run(4)
		c.head(0, 0)
		c.run(40)
		c.mustBeAt(0, 0.005, 1e-5)
	})
}

func TestMoverHonoursLayersAndDynamicBodies(t *testing.T) {
	ghost, sensor, crate := slab(1, 0, 2, 3), slab(1, 0, 2, 3), physics.Box(fixed.One, fixed.One)
	ghost.Mask, sensor.Sensor, crate.Layer = 2, true, 4
	for _, pushes := range []physics.Layers{0, 4} {
		m := walker()
		m.Pushes = pushes
		c := newCourse(t, m, slab(-0.4, 0, 0.4, 1.6), xy(0, 0), slab(-9, -1, 99, 0), ghost, sensor)
		id := c.add(physics.BodyDef{Position: xy(4, 0.5)}, crate)
		c.head(3, 0)
		c.run(120)
		if x := c.body(id).Position.X; pushes == 0 {
			c.must(nearly(c.at.X, 3.095, 0.01) && nearly(x, 4, 0.01), "to be stopped by the crate")
		} else {
			c.must(nearly(c.at.X, 6, 1e-5) && x > metres(6.8), "to push the crate")
		}
	}
}

func TestMoversMeetWithoutOverlapOrJitter(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		c := newCourse(t, walker(), figure, xy(-2, 0), slab(-9, -1, 9, 0))
		var other entity.ID
		c.do(func(w *ticklite.Writer) {
			other = w.Spawn()
			physics.AddBody(w, other, physics.BodyDef{Type: physics.Kinematic, Position: xy(2, 0)}, figure)
			stock.AddMover(w, other, stock.Mover{Gravity: fixed.V(0, -20)})
			stock.Steer.Set(w, other, stock.Steering{Velocity: xy(-7, 0)})
		})
		c.head(7, 0)
		c.run(40, func() { c.must(c.body(other).Position.X-c.at.X > metres(0.8), "to keep apart") })
		c.run(5, c.still)
	})
}

func TestMoverAddedTwiceAndRemoved(t *testing.T) {
	c := newCourse(t, stock.Mover{}, physics.Circle(fixed.One), xy(0, 0))
	c.do(func(w *ticklite.Writer) { stock.AddMover(w, c.hero, stock.Mover{Acceleration: fixed.Int(60)}) })
	c.head(9, 0)
	c.run(3)
	c.must(c.Velocity == xy(3, 0), "one mover, with the later settings")
	c.do(func(w *ticklite.Writer) { stock.Movers.Remove(w, c.hero) })
	c.run(3, c.still)
	c.look(func(v *shadow.View) { c.must(!stock.Motions.Has(v, c.hero), "no motion") })
}

func TestMoverNamesWhatIsWrong(t *testing.T) {
	c := newCourse(t, stock.Mover{}, physics.Circle(fixed.One), xy(0, 0))
	c.pending = func(w *ticklite.Writer) { stock.Movers.Set(w, c.hero, stock.Mover{MaxSlope: fixed.Int(45)}) }
	if err := c.try(); err == nil || !strings.Contains(err.Error(), "MaxSlope, in radians, is 45") {
		t.Errorf("a slope in degrees gave %v", err)
	}
	c = newCourse(t, stock.Mover{}, physics.Circle(fixed.One), xy(0, 0))
	c.add(physics.BodyDef{})
	c.do(func(w *ticklite.Writer) { stock.AddMover(w, c.land, stock.Mover{}) })
	if err := c.try(); err == nil || !strings.Contains(err.Error(), "physics.Kinematic") {
		t.Errorf("a static body gave %v", err)
	}
}

// rubble is a closed room full of shapes at all angles.
func rubble(r *fixed.Rand) []physics.ShapeDef {
	between := func(low, high float64) fixed.Q32 {
		return metres(low + (high-low)*float64(r.Uint64()>>11)/(1<<53))
	}
	land := outline(-8, -1, 8, -1, 8, 9, -8, 9, -8, -1)
	for i := range 30 {
		shapes := [...]physics.ShapeDef{
			physics.Box(between(0.1, 3), between(0.1, 1)), physics.Circle(between(0.1, 1)), physics.Segment(xy(0, 0), xy(2, 0)),
		}
		land = append(land, shapes[i%3].At(fixed.Vec{X: between(-8, 8), Y: between(-1, 3)}, between(0, 6)))
	}
	return land
}

func TestMoverNeverEntersRubbleAndSettles(t *testing.T) {
	eachFigure(t, func(t *testing.T, figure physics.ShapeDef) {
		for seed := range uint64(8) {
			r := fixed.NewRand(seed, 0, 0)
			c := newCourse(t, []stock.Mover{{}, walker(), walker()}[seed%3], figure, xy(0, 6), rubble(&r)...)
			outside := func() {
				c.look(func(v *shadow.View) {
					in := v.Physics().Overlap(nil, figure, c.at, 0, physics.Filter{Ignore: []entity.ID{c.hero}})
					c.must(len(in) == 0 && !c.Crushed && c.at.X.Abs() < fixed.Int(8) && c.at.Y > -fixed.One, fmt.Sprint("to be clear, with seed ", seed))
				})
			}
			for range 4 {
				pick := func() float64 { return float64(r.Uint64()%41) - 20 }
				c.steer(stock.Steering{Velocity: xy(pick(), pick()), Jump: metres(pick() / 2)})
				c.run(40, outside)
			}
			c.head([]float64{0, 9, -14, 40}[seed%4], -9*float64(seed%4))
			c.run(150, outside)
			c.run(3, func() { c.must(c.moved == fixed.Vec{}, fmt.Sprint("to settle, with seed ", seed)) })
		}
	})
}

// joypad steers its owner with every pattern.
type joypad struct {
	Player   int32
	Steering stock.Steering
}

func (j *joypad) Calculate(v *ticklite.View) {
	player := int(j.Player)
	j.Steering = stock.Steering{Velocity: v.Held(player).Sticks[0].Scale(fixed.Int(9)), Drop: stock.Release(1).Fired(v, player)}
	for i, p := range [...]stock.Pattern{stock.Press(1), stock.Hold(2, 2), stock.Chord(12, 1), stock.DoubleTap(16, 3), stock.Flick(1, fixed.Vec{}, 3)} {
		if p.Fired(v, player) {
			j.Steering.Jump = fixed.Int(i - 2)
		}
	}
}

func (j *joypad) Apply(w *ticklite.Writer) { stock.Steer.Set(w, w.Owner(), j.Steering) }

func TestMoversAndPatternsAreDeterministic(t *testing.T) {
	pads := ticklite.Define[joypad]("joypad")
	simtest.Check(t, func() sim.Config {
		return sim.Config{
			Rate: 20, InputLookback: 7, Definitions: stock.Definitions(pads), Physics: physics.Config{Gravity: fixed.V(0, -20)},
			Setup: func(w *ticklite.Writer) {
				r := fixed.NewRand(1, 0, 0)
				physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, rubble(&r)...)
				physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Kinematic, Position: xy(0, 4), Velocity: xy(1, 0), Spin: fixed.Half / 2}, slab(-3, -0.2, 3, 0))
				physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: xy(1, 7)}, physics.Box(fixed.One, fixed.One))
				for i := range 6 {
					id := w.Spawn()
					physics.AddBody(w, id, physics.BodyDef{Type: physics.Kinematic, Position: xy(float64(i-3), 5)}, physics.Circle(metres(0.4)))
					stock.AddMover(w, id, []stock.Mover{{}, walker(), walker()}[i%3])
					pads.Add(w, joypad{Player: int32(i % 2)}, ticklite.Owner(id))
				}
			},
		}
	}, simtest.Options{Ticks: 40, Seed: 1})
}

// moverCrowd has capsules that walk along a floor of tiles, each on its own storey.
func moverCrowd(tb testing.TB, movers int) *sim.Sim {
	tb.Helper()
	s, err := sim.New(sim.Config{Workers: 1, Definitions: stock.Definitions(), Setup: func(w *ticklite.Writer) {
		for i := range movers {
			id, at := w.Spawn(), fixed.V(0, 5*i)
			physics.AddBody(w, id, physics.BodyDef{Type: physics.Kinematic, Position: at}, physics.Capsule(xy(0, 0.4), xy(0, 1.2), metres(0.4)))
			stock.AddMover(w, id, walker())
			stock.Steer.Set(w, id, stock.Steering{Velocity: xy(0.2, 0)})
			for x := range 50 {
				physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static, Position: at.Add(fixed.V(x, 0))}, slab(-1, -1, 0, 0))
			}
		}
	}})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = s.Close() })
	return s
}

func TestMoversAllocateNothing(t *testing.T) {
	s := moverCrowd(t, 3)
	step := func() {
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
	}
	for range 100 {
		step()
	}
	if n := testing.AllocsPerRun(50, step); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func BenchmarkHundredMovers(b *testing.B) {
	s := moverCrowd(b, 100)
	for b.Loop() {
		if err := s.Step(); err != nil {
			b.Fatal(err)
		}
	}
}
