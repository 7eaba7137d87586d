package hosted

import (
	"reflect"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	describeKind      = hook.DescribeKind.(func(string, reflect.Type, state.Methods[*ticklite.View, *ticklite.Writer], ...ticklite.Option) state.Described)
	describedValue    = hook.DescribedValue.(func(name, typeName string, global bool, lookback int) (scene.Entry, bool))
	describedTicklite = hook.DescribedTicklite.(func(state.Described) scene.Entry)
)

// scheduler is of package ticklite, where its methods are described.
type scheduler interface {
	CommandType(name string) *codec.Type
	CheckInput(ticklite.Input) error
	AppendOrder(dst []byte, a *state.Access, command string, ticksAgo cadence.Tick, n int) (_ []byte, player int, ok bool)
}

func schedulerOf(w *state.World) scheduler { return w.Ticklites.(scheduler) }
