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

// Collision layers. Each of blue's is the bit above red's.
const (
	wallLayer physics.Layers = 1 << iota
	medkitLayer
	redAgentLayer
	blueAgentLayer
	redShotLayer
	blueShotLayer
)

func (t team) String() string { return [...]string{"red", "blue"}[t] }

func (t team) enemy() team { return blue - t }

func (t team) agentLayer() physics.Layers { return redAgentLayer << t }

func (t team) shotLayer() physics.Layers { return redShotLayer << t }

// side turns a distance from the centre line into an x in the team's own half.
func (t team) side(distance fixed.Q32) fixed.Q32 {
	if t == red {
		return -distance
	}
	return distance
}
