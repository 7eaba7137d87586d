package arena

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/stock"
)

var (
	score      = attributes.DefineGlobal[[2]int64]("score") // kills by each team
	shotsFired = attributes.DefineGlobal[int64]("shots fired")
	hits       = attributes.DefineGlobal[int64]("hits")
	heals      = attributes.DefineGlobal[int64]("heals")
	respawns   = attributes.DefineGlobal[int64]("respawns")
)

// Summary is how a game stands. All but Standing count from its start.
type Summary struct {
	RedKills  int64 `json:"red_kills"`  // the red team's score
	BlueKills int64 `json:"blue_kills"` // the blue team's
	Standing  int64 `json:"standing"`   // agents that are not waiting to respawn
	Shots     int64 `json:"shots"`
	Hits      int64 `json:"hits"`
	Heals     int64 `json:"heals"` // medkits used
	Respawns  int64 `json:"respawns"`
}

// Summarize reads the game from a view of an arena.
func Summarize(r access.Reader) Summary {
	kills := score.Get(r)
	s := Summary{
		RedKills: kills[red], BlueKills: kills[blue],
		Shots: shotsFired.Get(r), Hits: hits.Get(r), Heals: heals.Get(r), Respawns: respawns.Get(r),
	}
	for agent := range soldiers.All(r) {
		if !stock.Dead.Has(r, agent) {
			s.Standing++
		}
	}
	return s
}
