package arena

import (
	_ "embed"
	"sync"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/integration/statetree"
)

// hitEvent tells an agent that a shot has struck it.
const hitEvent = "hit"

// These two are all that the AI remembers: the tree's states, and what its tasks
// keep. As attributes they are hashed and restored with the rest of the world.
var (
	tactics = statetree.Define("tactics")
	minds   = attributes.Define[mind]("mind")
)

type mind struct {
	Heading  fixed.Vec // where the legs are to go: of length 1, or zero to stand
	Waypoint fixed.Vec
	Target   entity.ID
}

type (
	thinker = statetree.Agent[senses]
	task    = statetree.Task[senses]
)

//go:embed soldier.tree.json
var treeFile []byte

var tree = sync.OnceValues(func() (*statetree.Tree[senses], error) {
	return statetree.Parse[senses](tactics, statetree.Registry{
		statetree.Named("senses", look),
		statetree.Named(hitEvent, statetree.Event{}),

		statetree.Named("standing", func(a *thinker) bool { return a.Context.standing }),
		statetree.Named("sees medkit", func(a *thinker) bool { return a.Context.medkit.id != 0 }),
		statetree.Named("sees enemy", func(a *thinker) bool { return a.Context.enemy.id != 0 }),
		statetree.Named("flag planted", func(a *thinker) bool { return a.Context.flag.Planted }),
		statetree.WithParameters("enemy within", enemyWithin),

		statetree.Named("fetch medkit", task{Tick: fetchMedkit}),
		statetree.Named("approach enemy", task{Tick: approachEnemy}),
		statetree.Named("approach flag", task{Tick: approachFlag}),
		statetree.WithParameters("shoot", shoot),
		statetree.WithParameters("circle enemy", circleEnemy),
		statetree.WithParameters("reach waypoint", reachWaypoint),
		statetree.WithParameters("pick waypoint", pickWaypoint),
	}, "soldier.tree.json", treeFile)
})

// Activity returns the names of an agent's active states in a view of an arena,
// from the root of its tree. It is empty for any other entity.
func Activity(r access.Reader, agent entity.ID) []string {
	t, err := tree()
	if err != nil {
		return nil // and so there is no arena
	}
	return t.Path(r, agent)
}
