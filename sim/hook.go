package sim

import (
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/probe"
)

func init() {
	hook.Observe = func(s any, o probe.Observer) func() { return s.(*Sim).observe(o) }
}
