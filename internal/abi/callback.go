package abi

import (
	"fmt"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// call makes a callback, with a handle for a ticklite's view or writer.
func (e *era) call(r access.Reader, callback func(handle uint64) int32) error {
	return Failed.Wrap(e.during(func() error { return lend(r, callback) }))
}

// mustCall is call where a panic is the way to fail a step or a setup.
func (e *era) mustCall(w *ticklite.Writer, callback func(handle uint64) int32) {
	if err := e.call(w, callback); err != nil {
		panic(err)
	}
}

// DefineTicklite is st_define_ticklite.
func DefineTicklite(h Game, name, fields string, def *TickliteDef, run TickliteFn) error {
	if err := checkNotStock(name); err != nil {
		return err
	}
	var kind hosted.Kind
	if def != nil {
		t := def.Timing
		kind = hosted.Kind{Every: t.Every, Offset: t.Offset, Lifetime: t.Lifetime, Phase: def.Phase, Methods: hosted.Method(def.Methods)}
	}
	return define(h, claim{"ticklite", name}, func(g *game) (scene.Entry, error) {
		e := g.era
		entry, err := hosted.Ticklite(name, fields, kind, func(b hosted.Batch) error {
			var r access.Reader = b.View
			if b.Writer != nil {
				r = b.Writer
			}
			instances := unsafe.Slice((*Instance)(unsafe.Pointer(unsafe.SliceData(b.Instances))), len(b.Instances))
			return e.call(r, func(handle uint64) int32 { return run(uint32(b.Method), handle, instances, b.States) })
		})
		g.callsBack = g.callsBack || err == nil
		return entry, err
	})
}

// DefineHandler is st_define_handler.
func DefineHandler(h Game, event string, handle HandlerFn) error {
	if err := state.CheckName(event); err != nil {
		return fmt.Errorf("event %.128q: %w", event, err)
	}
	return define(h, claim{"handler", event}, func(g *game) (scene.Entry, error) {
		e := g.era
		g.callsBack = true
		return scene.Hidden(stock.On(event, func(w *ticklite.Writer, x stock.Event) {
			told := StockEvent{Subject: x.Subject, Source: x.Source, Target: x.Target, Amount: x.Amount, Point: x.Point, Normal: x.Normal}
			e.mustCall(w, func(writer uint64) int32 { return handle(Writer(writer), &told) })
		})), nil
	})
}

// GameSetup is st_game_setup.
func GameSetup(h Game, setup SetupFn) error {
	return withGame(h, func(g *game) error {
		if err := g.room(); err != nil {
			return err
		}
		e := g.era
		g.setups = append(g.setups, func(w *ticklite.Writer) {
			e.mustCall(w, func(writer uint64) int32 { return setup(Writer(writer)) })
		})
		return nil
	})
}
