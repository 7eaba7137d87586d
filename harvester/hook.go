package harvester

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

func init() {
	hook.NewRunner = func(w *state.World, systems []System, s hook.Local) (any, error) { return newRunner(w, systems, s) }
}

var isOwner = hook.IsOwner.(func(ticklite.Option) bool)

var pinWindow = hook.PinWindow.(func(w *state.World, start cadence.Tick, width int) *shadow.View)
