// Thinkers is the library with outside systems in Go, which in WebAssembly share the host's one thread.
package main

import (
	"context"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/capi"
	"github.com/shadowtick/shadowtick/scene"
)

var thoughts = attributes.DefineGlobal[int64]("thoughts")

func thinker(name string, pause time.Duration) scene.Entry {
	return scene.System(harvester.System{Name: name, Width: 4, Run: func(ctx context.Context, w *harvester.Window) error {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
		return w.Batch(0, func(b *harvester.Batch) { thoughts.Set(b, thoughts.Get(w)+1) })
	}})
}

func init() {
	capi.Register(capi.Game{Registry: func() scene.Registry {
		return scene.Registry{scene.Global(thoughts), thinker("quick", 0), thinker("slow", time.Second), thinker("stuck", time.Hour)}
	}})
}

func main() {}
