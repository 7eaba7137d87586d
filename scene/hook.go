package scene

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

func init() {
	hook.DescribedValue, hook.DescribedTicklite = describedValue, describedTicklite
}

var addDescribed = hook.AddDescribed.(func(access.Writer, state.Described, unsafe.Pointer, ...ticklite.Option) ticklite.ID)
