package arena

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

type team uint8

const (
	red team = iota
	blue
)

// Collision layers. Blue's is the bit above red's.
const (
	wallLayer physics.Layers = 1 << iota
	medkitLayer
	redAgentLayer
	blueAgentLayer
)

func (t team) String() string { return [...]string{"red", "blue"}[t] }

func (t team) enemy() team { return blue - t }

func (t team) agentLayer() physics.Layers { return redAgentLayer << t }

// side turns a distance from the centre line into an x in the team's own half.
func (t team) side(distance fixed.Q32) fixed.Q32 {
	if t == red {
		return -distance
	}
	return distance
}
