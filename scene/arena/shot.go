package arena

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	shotRadius = fixed.One / 8
	shotSpeed  = 30 * fixed.One // metres a second
	shotTicks  = Rate / 2
	shotPeriod = 3 // ticks between looks for a hit
	shotDamage = 20 * fixed.One

	burnDamage = 2 * fixed.One // every burnPeriod ticks
	burnPeriod = 12
	burnTicks  = Rate
)

// The cues of the game. Each carries where it happened.
var (
	// Shot's subject is the agent that fired.
	Shot = ticklite.DefineCue[fixed.Vec]("shot")
	// Hit's subject is the agent that was struck.
	Hit = ticklite.DefineCue[fixed.Vec]("hit")
)

func rifle() stock.Weapon { return stock.Weapon{Cooldown: 56, Magazine: 3, ReloadTicks: 128} }

// fire launches an agent's shot, which passes through its own team.
func fire(w access.Writer, agent entity.ID, t team, from, direction fixed.Vec) {
	body := physics.BodyDef{Type: physics.Kinematic, Position: from, Velocity: direction.Scale(shotSpeed)}
	shot := stock.Launch(w, body, stock.Projectile{
		Damage: stock.Damage{Amount: shotDamage, Source: agent},
		Radius: shotRadius, Layers: wallLayer | t.enemy().agentLayer(),
	}, ticklite.For(shotTicks), ticklite.Every(shotPeriod))
	label.Name.Set(w, shot, "shot")
	Shot.Emit(w, agent, from)
	attributes.AddGlobal(w, shotsFired, 1)
}

// strike adds to the damage that the projectile has itself proposed.
func strike(w *ticklite.Writer, e stock.Event) {
	if !soldiers.Has(w, e.Target) {
		return // a wall
	}
	stock.Burns.Add(w, stock.Burn{Amount: burnDamage, Source: e.Source},
		ticklite.Owner(e.Target), ticklite.Every(burnPeriod), ticklite.For(burnTicks))
	tactics.Send(w, e.Target, statetree.Event{Name: hitEvent})
	Hit.Emit(w, e.Target, e.Point)
	attributes.AddGlobal(w, hits, 1)
}
