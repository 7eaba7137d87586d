//go:build cgo

package capi_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/integration/capi"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

func ExampleRegister() {
	gold := attributes.DefineGlobal[int64]("gold")
	registry := func() scene.Registry { return scene.Registry{scene.Global(gold)} }
	capi.Register(capi.Game{Version: "1", Registry: registry}) // in the init function of the library's main package

	// A host's scenes may now name gold. To try one in Go, add the stock entries as the library does.
	level, err := scene.Parse("mine.json", []byte(`{"globals": {"gold": 12}}`), scene.Stock(registry()...))
	if err != nil {
		panic(err)
	}
	game, err := sim.New(level.Config())
	if err != nil {
		panic(err)
	}
	defer game.Close()
	view, err := game.Pin()
	if err != nil {
		panic(err)
	}
	defer view.Release()
	fmt.Println(gold.Get(view))
	// Output: 12
}
