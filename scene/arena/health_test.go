package arena

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func (g game) alive(id entity.ID) bool {
	return read(g, func(v *shadow.View) bool { return v.Alive(id) })
}

func TestAShotSparesFriendsAndBurnsAnEnemy(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, _ [2]entity.ID) { fire(w, 0, red, fixed.V(0, -4), fixed.V(0, 1)) }, withoutAI)
	shot := g.agent("shot")
	if g.play(30); g.alive(shot) || g.summary().Hits != 1 {
		t.Errorf("want one hit and the shot gone: %+v", g.summary())
	}
	g.play(2 * burnTicks)
	const want = fullHealth - shotDamage - burnDamage*burnTicks/burnPeriod
	if friend, enemy := g.health(agents[red]), g.health(agents[blue]); friend != fullHealth || enemy != want {
		t.Errorf("health is %v and %v, want %v and %v", friend, enemy, fullHealth, want)
	}
}

func TestAMissExpires(t *testing.T) {
	g, _ := newDuel(t, func(w *ticklite.Writer, _ [2]entity.ID) { fire(w, 0, red, fixed.V(-5, -4), fixed.V(1, 0)) }, withoutAI)
	shot := g.agent("shot")
	if g.play(shotTicks - 1); !g.alive(shot) {
		t.Error("the shot ended early")
	}
	if g.play(1); g.alive(shot) {
		t.Error("the shot outlived its time")
	}
}

func TestAnAgentFallsOnceAndRespawnsWhole(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		stock.Burns.Add(w, stock.Burn{Amount: burnDamage}, ticklite.Owner(agents[blue]), ticklite.For(10*respawnTicks))
		stock.Hurt(w, agents[blue], stock.Damage{Amount: fullHealth})
		stock.Hurt(w, agents[blue], stock.Damage{Amount: fullHealth})
	}, withoutAI)
	if g.play(respawnTicks); g.summary() != (Summary{RedKills: 1, Standing: 1}) {
		t.Errorf("while it is down: %+v", g.summary())
	}
	g.play(2 * burnPeriod)
	if got := g.health(agents[blue]); got != fullHealth || g.summary() != (Summary{RedKills: 1, Standing: 2, Respawns: 1}) {
		t.Errorf("after its respawn: health %v, %+v", got, g.summary())
	}
}
