package physics

import (
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
)

func init() {
	hook.NewPhysics = func(w *state.World, c Config) (any, error) { return newWorld(w, c) }
	hook.SpaceOf = spaceOf
}
