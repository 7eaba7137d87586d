package arena

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestEveryBodyIsNamedAndNoAgentLeavesTheField(t *testing.T) {
	g := newGame(t, Options{Agents: 40})
	for range 30 {
		g.play(Rate / 2)
		read(g, func(v *shadow.View) bool {
			corner := fieldCorner.Get(v)
			for b := range v.Physics().Bodies() {
				outside := b.Position.X.Abs() > corner.X || b.Position.Y.Abs() > corner.Y
				if name := scene.Name.Get(v, b.ID); name == "" || outside && soldiers.Has(v, b.ID) {
					t.Fatalf("tick %d: body %q is at %v", v.Tick(), name, b.Position)
				}
			}
			return true
		})
	}
}

func TestLegsGetRoundAWall(t *testing.T) {
	g, agents := newDuel(t, func(w *ticklite.Writer, agents [2]entity.ID) {
		w.Despawn(agents[blue])
		addWall(w, "cover", fixed.Vec{}, fixed.Int(2), fixed.One)
		minds.Set(w, agents[red], mind{Heading: fixed.V(0, 1)})
	}, withoutAI)
	if g.play(2 * Rate); g.position(agents[red]).Y < fixed.One {
		t.Errorf("the agent is stuck at %v", g.position(agents[red]))
	}
}
