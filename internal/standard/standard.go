// Package standard builds the physics scenes that serve as accuracy tests,
// benchmarks and pinned hashes alike.
package standard

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// Scene is some bodies, and the gravity that they are meant for.
type Scene struct {
	Gravity fixed.Vec
	// Build adds the bodies and returns the dynamic ones.
	Build func(w physics.Writer) []entity.ID
}

const one = fixed.One

func earth() fixed.Vec { return fixed.V(0, -10) }

func add(w physics.Writer, def physics.BodyDef, shapes ...physics.ShapeDef) entity.ID {
	id := state.Writing(w).Spawn()
	physics.AddBody(w, id, def, shapes...)
	return id
}

func at(x, y fixed.Q32) physics.BodyDef { return physics.BodyDef{Position: fixed.Vec{X: x, Y: y}} }

func wall(w physics.Writer, x, y fixed.Q32, shapes ...physics.ShapeDef) {
	add(w, physics.BodyDef{Type: physics.Static, Position: fixed.Vec{X: x, Y: y}}, shapes...)
}

func elastic(shape physics.ShapeDef) physics.ShapeDef {
	shape.Friction, shape.Restitution = 0, one
	return shape
}

// Swarm is n elastic circles of radius 0.5 on a grid of spacing 3, at up to
// 5 m/s, inside four walls.
func Swarm(n int) Scene {
	return Scene{Build: func(w physics.Writer) (ids []entity.ID) {
		side, random := fixed.Int(n).Sqrt().Ceil().Int(), fixed.NewRand(1, 0, 0)
		half := fixed.Int(3*side) / 2
		corners := []fixed.Vec{{X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: -half, Y: half}}
		for i, corner := range corners {
			wall(w, 0, 0, elastic(physics.Segment(corner, corners[(i+1)%4])))
		}
		for i := range n {
			def := at(fixed.Int(6*(i%side)+3)/2-half, fixed.Int(6*(i/side)+3)/2-half)
			def.Velocity = random.Direction().Scale(random.Between(0, 5*one))
			ids = append(ids, add(w, def, elastic(physics.Circle(fixed.Half))))
		}
		return ids
	}}
}

// Pile drops n circles and boxes, 1 m across, into a bin 40 m wide.
func Pile(n int) Scene {
	return Scene{earth(), func(w physics.Writer) (ids []entity.ID) {
		const perRow = 33
		height, random := fixed.Int(30+2*n/perRow), fixed.NewRand(1, 0, 0)
		wall(w, 0, -fixed.Half, physics.Box(42*one, one))
		wall(w, -41*fixed.Half, height/2, physics.Box(one, height))
		wall(w, 41*fixed.Half, height/2, physics.Box(one, height))
		shapes := []physics.ShapeDef{physics.Circle(fixed.Half), physics.Box(one, one)}
		for i := range n {
			x, y := fixed.Int(115*(i%perRow)-1850)/100, fixed.Int(10+11*(i/perRow))/10
			ids = append(ids, add(w, at(x+random.Q32()/10, y), shapes[i%2]))
		}
		return ids
	}}
}

// Pyramid stacks unit boxes on a floor. The last body is the top.
func Pyramid(base int) Scene {
	return Scene{earth(), func(w physics.Writer) (ids []entity.ID) {
		wall(w, 0, -fixed.Half, physics.Box(fixed.Int(2*base+20), one))
		for row := range base {
			for i := range base - row {
				ids = append(ids, add(w, at(fixed.Int(2*i+row+1-base)/2, fixed.Int(row)+fixed.Half), physics.Box(one, one)))
			}
		}
		return ids
	}}
}
