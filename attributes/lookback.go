package attributes

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Option is a setting of an attribute.
type Option struct{ lookback int }

// Lookback lets At read up to this many ticks behind the reader's own, at most
// 4,096. The default is 0. It is a rule of the game: the same on every peer.
func Lookback(ticks int) Option { return Option{ticks} }

// reach is how far back an attribute may be read.
type reach struct {
	lookback int
	setting  string
}

func declare(w *state.World, name, holds string, options []Option) (reach, error) {
	r := reach{setting: fmt.Sprintf("the Lookback of attribute %q", name)}
	for _, o := range options {
		r.lookback = o.lookback
	}
	w.Declare("attribute "+name, "%s, lookback %d", holds, r.lookback)
	return r, w.DeclareLookback(r.lookback)
}

func (r *reach) past(a *state.Access, tick cadence.Tick) *store.Snapshot {
	return a.Past(tick, r.lookback, r.setting)
}
