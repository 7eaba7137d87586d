package arena

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func (g game) agent(name string) entity.ID {
	return read(g, func(v *shadow.View) entity.ID {
		for id, have := range scene.Name.All(v) {
			if have == name {
				return id
			}
		}
		g.tb.Fatalf("nothing is named %q", name)
		return 0
	})
}

func (g game) position(id entity.ID) fixed.Vec {
	return read(g, func(v *shadow.View) fixed.Vec { return v.Physics().Position(id) })
}

func (g game) health(id entity.ID) fixed.Q32 {
	return read(g, func(v *shadow.View) fixed.Q32 { return stock.Health.Get(v, id) })
}

// newDuel puts two agents four metres apart on the centre line, where there is
// no cover, and then lets a test change the scene.
func newDuel(t *testing.T, stage func(w *ticklite.Writer, agents [2]entity.ID), adjust ...func(*sim.Config)) (g game, agents [2]entity.ID) {
	g = newGame(t, Options{Agents: 2}, append(adjust, func(c *sim.Config) {
		setup := c.Setup
		c.Setup = func(w *ticklite.Writer) {
			setup(w)
			for id, s := range soldiers.All(w) {
				s.Post = fixed.Vec{Y: s.Team.side(fixed.Int(2))}
				soldiers.Set(w, id, s)
				deploy(w, id)
				agents[s.Team] = id
			}
			stage(w, agents)
		}
	})...)
	return g, agents
}

func withoutAI(c *sim.Config) { c.Systems = nil }

func TestOneBlockMakesEveryKindOfRequest(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		stock.Health.Set(w, agents[red], 10*fixed.One)
		dropMedkit(w, w.Physics().Position(agents[red]))
	})
	medkit := g.agent("medkit")
	if g.play(Width - 1); g.summary() != (Summary{Standing: 2}) {
		t.Fatalf("before the block is due: %+v", g.summary())
	}
	g.play(1)
	view, err := g.Pin()
	if err != nil {
		t.Fatal(err)
	}
	defer view.Release()
	if view.Alive(medkit) || !view.Alive(g.agent("shot")) {
		t.Error("want the medkit despawned and a shot spawned")
	}
	if got, m := stock.Health.Get(view, agents[red]), minds.Get(view, agents[red]); got != 10*fixed.One+medkitHealth || m.Target != agents[blue] {
		t.Errorf("attributes: health %v, mind %+v", got, m)
	}
	projectiles := 0
	for range stock.Projectiles.All(view) {
		projectiles++
	}
	if projectiles != 2 {
		t.Errorf("%d projectiles, want one for each shot", projectiles)
	}
	if body, _ := view.Physics().Body(agents[red]); body.Velocity.Y > -fixed.One {
		t.Errorf("red's velocity is %v: want the recoil of a shot upwards", body.Velocity)
	}
}

func TestAFallenAgentsPlanIsSkipped(t *testing.T) {
	g, _ := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		stock.Health.Set(w, agents[red], fixed.One)
		stock.Hurt(w, agents[red], stock.Damage{Amount: fixed.One})
	})
	g.play(Width)
	if got, want := g.summary(), (Summary{BlueKills: 1, Standing: 1, Shots: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if stats := g.Stats()[0]; 2*stats.Skipped != stats.Requests {
		t.Errorf("want one of two like batches skipped whole: %+v", stats)
	}
}

func TestTwoAgentsCannotUseOneMedkit(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		for _, agent := range agents {
			s := soldiers.Get(w, agent)
			s.Post = fixed.Vec{X: s.Team.side(3 * fixed.One / 4)}
			soldiers.Set(w, agent, s)
			deploy(w, agent)
			stock.Health.Set(w, agent, 10*fixed.One)
		}
		dropMedkit(w, fixed.Vec{})
	})
	g.play(Width)
	if g.Stats()[0].Skipped == 0 {
		t.Error("no request was skipped")
	}
	if first, second := g.health(agents[red]), g.health(agents[blue]); first != 10*fixed.One+medkitHealth || second != 10*fixed.One {
		t.Errorf("health is %v and %v: want only the lower id healed", first, second)
	}
}

func TestAWallBlocksSight(t *testing.T) {
	g, _ := newDuel(t, func(w *ticklite.Writer, _ [2]entity.ID) { addWall(w, "cover", fixed.Vec{}, fixed.Int(4), fixed.One) })
	if g.play(Width); g.summary().Shots != 0 {
		t.Errorf("%d shots at a hidden enemy", g.summary().Shots)
	}
}

func (g game) activity(id entity.ID) string {
	return read(g, func(v *shadow.View) string { return strings.Join(Activity(v, id), "/") })
}

func TestAHitMakesADuellistDodgeForAWhile(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		for _, agent := range agents {
			stock.Weapons.Remove(w, agent)
		}
		strike(w, stock.Event{Target: agents[red]})
	})
	var got []string
	for range 8 {
		g.play(Width)
		got = append(got, strings.TrimPrefix(g.activity(agents[red]), "soldier/standing/duel/"))
	}
	if want := append(slices.Repeat([]string{"dodge"}, 6), "circle", "circle"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFallenAgentIsDown(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		stock.Hurt(w, agents[red], stock.Damage{Amount: fullHealth})
	})
	g.play(2 * Width) // the first window saw it standing
	if fallen, other := g.activity(agents[red]), g.activity(agents[blue]); fallen != "soldier/down" || other != "soldier/standing/roam/march" {
		t.Errorf("the agents are in %q and %q", fallen, other)
	}
}
