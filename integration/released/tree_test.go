package released_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var guard = statetree.Define("guard")

type (
	senses struct{ gold int32 }
	agent  = statetree.Agent[senses]
	wage   struct {
		Gold int32
		Then string
	}
)

func earn(w wage) statetree.Task[senses] {
	return statetree.Task[senses]{Tick: func(a *agent) statetree.Status {
		attributes.Add(a.Writer, gold, a.ID, w.Gold)
		return map[string]statetree.Status{"running": statetree.Running, "success": statetree.Success, "failure": statetree.Failure}[w.Then]
	}}
}

func guardTree(t testing.TB) *statetree.Tree[senses] {
	t.Helper()
	return must(statetree.Parse[senses](guard, statetree.Registry{
		statetree.Named("feel", func(a *agent) { a.Context.gold = gold.Get(a.View, a.ID) }),
		statetree.WithParameters("boost", func(n int32) statetree.Evaluator[senses] { return func(a *agent) { a.Context.gold += n } }),
		statetree.Named("broke", func(a *agent) bool { return a.Context.gold <= 0 }),
		statetree.WithParameters("richer", func(n int32) statetree.Condition[senses] { return func(a *agent) bool { return a.Context.gold > n } }),
		statetree.Named("wealth", func(a *agent) fixed.Q32 { return fixed.Q32(a.Context.gold) << 32 }),
		statetree.WithParameters("scaled", func(by fixed.Q32) statetree.Utility[senses] {
			return func(a *agent) fixed.Q32 { return by * fixed.Q32(a.Context.gold) }
		}),
		statetree.WithParameters("earn", earn),
		statetree.Named("idle", statetree.Task[senses]{}),
		statetree.Named("alarm", statetree.Event{}),
	}, "guard.tree.json", frozen.Read(t, "v1/guard.tree.json")))
}

func TestAReleasedTreeMakesTheSameChoices(t *testing.T) {
	tree := guardTree(t)
	alarm := rig.Script{Apply: func(w *ticklite.Writer) {
		if w.Tick()%200 == 150 {
			guard.Send(w, floor, statetree.Event{Name: "alarm"})
		}
	}}
	s := rig.New(t, alarm.With(sim.Config{
		Definitions: []sim.Definition{gold, tree}, Systems: []harvester.System{tree.System()},
		Setup: func(w *ticklite.Writer) { guard.Start(w, w.Spawn()) },
	}))
	var life []string
	for range 80 {
		rig.Steps(t, s, 8)
		v := must(s.Pin())
		life = append(life, fmt.Sprintf("tick %d: %s, with %d gold", v.Tick(), strings.Join(tree.Path(v, floor), "/"), gold.Get(v, floor)))
		v.Release()
	}
	frozen.Facts(t, "v1/made/guard.txt", life)
}
