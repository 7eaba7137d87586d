package ticklite

import (
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
)

func init() {
	hook.NewScheduler = func(w *state.World, inputLookback int) (any, error) { return newScheduler(w, inputLookback) }
	hook.DescribeCommand, hook.DescribeCue, hook.OnCaller = describeCommand, describeCue, onCaller
	hook.DescribeKind, hook.AddDescribed = describeKind, addDescribed
	hook.IsOwner = func(o Option) bool { return o.setting == setOwner }
}
