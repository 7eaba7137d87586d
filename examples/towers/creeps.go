package main

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	creeps   = attributes.Define[tables.Key[creepKind]]("creep")
	spawners = ticklite.Define[spawner]("spawner")
	walkers  = ticklite.Define[walker]("walker")
)

// launch starts a wave. Its writer may be a ticklite's or an outside system's batch.
func launch(w access.Writer, wave waveKind, gate plain.Point) {
	spawners.Add(w, spawner{Wave: wave.Name, Gate: gate}, ticklite.Every(int(wave.GapTicks)))
}

// spawner lets in the next creep of its wave on each run.
type spawner struct {
	Wave tables.Key[waveKind]
	Gate plain.Point
	Next int32
}

func (s *spawner) Apply(w *ticklite.Writer) {
	queue := waveKinds.Get(w, s.Wave).Creeps
	if int(s.Next) >= queue.Len() {
		w.End()
		return
	}
	kind := creepKinds.Get(w, queue.At(int(s.Next)))
	s.Next++

	id := w.Spawn()
	creeps.Set(w, id, kind.Name)
	stock.Health.Set(w, id, kind.Health)
	// Kinematic bodies pass through each other, so a crowd cannot jam a gap.
	body := physics.BodyDef{Type: physics.Kinematic, Position: centre(s.Gate)}
	physics.AddBody(w, id, body, physics.Circle(fixed.Half))
	walkers.Add(w, walker{}, ticklite.Owner(id))
}

// walker steers its creep along the flow field.
type walker struct {
	velocity fixed.Vec
	arrived  bool
}

func (k *walker) Calculate(v *ticklite.View) {
	at := v.Physics().Position(v.Owner())
	cell := plain.PointOf(at)
	speed := creepKinds.Get(v, creeps.Get(v, v.Owner())).Speed
	k.arrived = cell == keep
	k.velocity = centre(nextCell(flow.Get(v), cell)).Sub(at).Unit().Scale(speed)
}

func (k *walker) Apply(w *ticklite.Writer) {
	if !k.arrived {
		physics.SetVelocity(w, w.Owner(), k.velocity)
		return
	}
	bite := creepKinds.Get(w, creeps.Get(w, w.Owner())).Bite
	lives.Set(w, max(0, lives.Get(w)-bite))
	w.Despawn(w.Owner())
}

// payBounty handles stock.Died, which comes once however many towers hit together.
func payBounty(w *ticklite.Writer, e stock.Event) {
	bounty := creepKinds.Get(w, creeps.Get(w, e.Subject)).Bounty
	earn(w, int(towers.Get(w, e.Source).Seat), bounty)
	attributes.AddGlobal(w, kills, 1)
	w.Despawn(e.Subject)
}
