package arena

import (
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func init() {
	hook.ArenaControl = func(o Options) (_ sim.Config, drain func() ticklite.Input, err error) {
		m := new(mailbox)
		config, err := configWith(o, m)
		return config, m.drain, err
	}
}
