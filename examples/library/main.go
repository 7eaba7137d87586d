// Library is the C library with a ticklite of a game's own, which scenes and hosts start by name.
//
//	go build -buildmode=c-shared -o libshadowtick.so ./examples/library
package main

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/integration/capi"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	gold  = attributes.DefineGlobal[int64]("gold")
	mines = ticklite.Define[mine]("mine")
)

type mine struct {
	Yield int64 `json:"yield"`
}

func (m *mine) Apply(w *ticklite.Writer) { gold.Set(w, gold.Get(w)+m.Yield) }

func init() {
	capi.Register(capi.Game{
		Version:  "1",
		Registry: func() scene.Registry { return scene.Registry{scene.Global(gold), scene.Ticklite(mines)} },
	})
}

func main() {}
