package present_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	duelFire = 1 + iota
	duelDodge
	duelTaunt
)

// duel is a stock projectile and its victim, drawn after every step.
type duel struct {
	soundstage
	budget  sim.Budget
	buttons map[cadence.Tick]uint64 // by the tick that they make
	victim  entity.ID
	// emitters is the ticklites that the cue of the wound has come from.
	emitters map[ticklite.ID]bool
	now      time.Duration
	heard    []string
}

func newDuel(t *testing.T, budget sim.Budget) *duel {
	d := &duel{soundstage: soundstage{T: t}, budget: budget, buttons: map[cadence.Tick]uint64{}, emitters: map[ticklite.ID]bool{}}
	rules := rig.Script{Apply: func(w *ticklite.Writer) {
		switch w.Held(0).Buttons {
		case duelFire:
			stock.Launch(w, physics.BodyDef{Velocity: fixed.V(60, 0)}, stock.Projectile{Damage: stock.Damage{Amount: fixed.Int(25)}})
		case duelDodge:
			physics.SetPosition(w, d.victim, fixed.V(7, 3))
		case duelTaunt:
			clangCue.Emit(w, d.victim, "ha")
			stock.Timers.Add(w, stock.Timer{}, ticklite.Owner(d.victim), ticklite.Offset(100))
		}
	}}
	wound := stock.On(stock.Damaged, func(w *ticklite.Writer, e stock.Event) {
		d.emitters[w.Self()] = true
		bangCue.Emit(w, e.Subject, "ouch")
	})
	d.sim = rig.New(t, rules.With(sim.Config{
		Rate: 60, Definitions: stock.Definitions(bangCue, clangCue, wound),
		Setup: func(w *ticklite.Writer) {
			d.victim = w.Spawn()
			physics.AddBody(w, d.victim, physics.BodyDef{Position: fixed.V(7, 0)}, physics.Circle(fixed.Half))
			stock.Health.Set(w, d.victim, fixed.Int(100))
		},
	}))
	var err error
	d.stage, err = present.New(d.sim, present.Options{})
	d.check(err)
	t.Cleanup(d.stage.Close)
	return d
}

func (d *duel) draw(err error) {
	d.check(err)
	d.now += time.Second / 60
	for _, e := range d.stage.Frame(d.now).Cues {
		if e.Cue == bangCue.Name() {
			d.heard = append(d.heard, fmt.Sprint(e.ID, " ", e.Status, " at ", e.Tick))
		}
	}
}

func (d *duel) runTo(end cadence.Tick) {
	for d.sim.Tick() < end {
		err := d.sim.Begin(ticklite.Input{Held: ticklite.Held{Buttons: d.buttons[d.sim.Tick()+1]}})
		for done := false; !done && err == nil; {
			done, err = d.sim.Continue(d.budget)
		}
		d.draw(err)
	}
}

func (d *duel) stands(health, projectiles int, cues ...string) {
	d.Helper()
	view, flying := rig.Pin(d.T, d.sim), 0
	for range stock.Projectiles.All(view) {
		flying++
	}
	if got := stock.Health.Get(view, d.victim); got != fixed.Int(health) || flying != projectiles || !slices.Equal(d.heard, cues) {
		d.Fatalf("tick %d: health %v, %d projectiles and cues %q; want %d, %d and %q", view.Tick(), got, flying, d.heard, health, projectiles, cues)
	}
}

const predictedHit = "1 predicted at 46"

// play fires at tick 40, hits at 46 and rolls back from 47 to 44 three times. Then
// it goes back once more for a late input, and confirms the result.
func (d *duel) play(late uint64) {
	d.buttons[40] = duelFire
	d.runTo(45)
	d.stands(100, 1)
	d.runTo(47)
	d.stands(75, 0, predictedHit)
	for range 3 {
		d.draw(d.sim.Rollback(44))
		d.stands(100, 1, predictedHit)
		d.runTo(47)
		d.stands(75, 0, predictedHit)
	}
	d.buttons[45] = late
	d.draw(d.sim.Rollback(44))
	d.runTo(50)
	d.draw(d.sim.Confirm(50))
}

func TestALateDodgeCancelsAHit(t *testing.T) {
	for _, budget := range []sim.Budget{{}, {Parts: 16}} {
		d := newDuel(t, budget)
		d.play(duelDodge)
		d.stands(100, 1, predictedHit, "1 cancelled at 46")
	}
}

func TestAHitOutlastsAShiftOfIDs(t *testing.T) {
	d := newDuel(t, sim.Budget{})
	d.play(duelTaunt)
	d.stands(75, 0, predictedHit, "1 confirmed at 46")
	if len(d.emitters) != 2 {
		t.Errorf("the cue came from the ticklites %v, want one before the late input and another after", d.emitters)
	}
}
