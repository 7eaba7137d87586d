package abi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/hosted"
)

func TestAnInstanceHasTheLayoutThatItIsCastFrom(t *testing.T) {
	var a Instance
	var b hosted.Instance
	got := [...]uintptr{unsafe.Sizeof(a), unsafe.Offsetof(a.Owner), unsafe.Offsetof(a.Random), unsafe.Offsetof(a.End), unsafe.Offsetof(a.Ending)}
	want := [...]uintptr{unsafe.Sizeof(b), unsafe.Offsetof(b.Owner), unsafe.Offsetof(b.Random), unsafe.Offsetof(b.End), unsafe.Offsetof(b.Ending)}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATicklitesFieldsAreSavedAndRolledBack(t *testing.T) {
	h := newTrial(t)
	var stale Writer
	h.ok(DefineTicklite(h.game, "count", "integer n", &TickliteDef{Methods: Calculate | Apply | Expire}, func(method uint32, handle uint64, instances []Instance, states []byte) int32 {
		n := binary.LittleEndian.Uint64(states)
		switch stale = Writer(handle); {
		case method == Calculate:
			binary.LittleEndian.PutUint64(states, n+1)
		case method == Apply && n == 15:
			instances[0].End = 1
		case method == Expire && instances[0].Ending == Finished:
			return int32(StatusOf(addToScore(Writer(handle), int64(n))))
		}
		return 0
	}))
	h.ok(GameSetup(h.game, func(w Writer) int32 { return int32(StatusOf(Start(w, "count", 0, nil, trialWord(10), nil))) }))
	w, other := h.world(nil), h.world(nil)
	want := h.play(w, 6)
	h.ok(WorldLoad(other, h.save(w, 3)))
	h.ok(WorldRollback(w, 2))
	if h.score(w) != 0 || h.play(w, 6) != want || h.play(other, 6) != want || h.score(w) != 15 {
		t.Errorf("the score is %d, or a hash differs", h.score(w))
	}
	h.gives(addToScore(stale, 1), BadHandle, "")
}

func TestACallbackFailsItsStepOrItsSetup(t *testing.T) {
	h := newTrial(t)
	var apply func(Writer) int32
	h.every(func(w Writer) int32 { return apply(w) })
	w := h.world(nil)
	apply = func(w Writer) int32 { return 7 + int32(StatusOf(addToScore(w, 100))) }
	h.gives(WorldStepTo(w, 2), Failed, "returned 7")
	apply = func(w Writer) int32 { _ = Write(w, Set, "absent", []entity.ID{0}, nil); return 0 }
	h.gives(WorldStepTo(w, 2), Failed, "absent")
	apply = func(w Writer) int32 { return int32(StatusOf(addToScore(w, 1))) }
	if h.play(w, 2); h.score(w) != 2 {
		t.Errorf("the score is %d", h.score(w))
	}
	h.ok(GameSetup(h.game, func(Writer) int32 { return 3 }))
	h.gives(WorldCreate(h.game, nil, new(World)), Failed, "returned 3")
}

func TestAHandlerIsToldOfAStockEvent(t *testing.T) {
	h := newTrial(t)
	var victim entity.ID
	var told []StockEvent
	h.ok(DefineHandler(h.game, "stock.died", func(w Writer, e *StockEvent) int32 {
		told = append(told, *e)
		return int32(StatusOf(addToScore(w, 5)))
	}))
	h.gives(DefineHandler(h.game, "stock.died", func(Writer, *StockEvent) int32 { return 0 }), Invalid, "already")
	h.ok(GameSetup(h.game, func(w Writer) int32 {
		return int32(StatusOf(errors.Join(
			Spawn(w, &victim),
			Write(w, Set, "stock.health", []entity.ID{victim}, trialWord(int64(3*fixed.One))),
			StartJSON(w, "stock.burn", victim, nil, `{"Amount": 1}`, nil),
		)))
	}))
	w := h.world(nil)
	if h.play(w, 9); len(told) != 1 || told[0].Subject != victim || h.score(w) != 5 {
		t.Errorf("got %v and a score of %d", told, h.score(w))
	}
}

func goroutineName() string {
	var stack [32]byte
	return string(bytes.Fields(stack[:runtime.Stack(stack[:], false)])[1])
}

func TestCallbacksCanBeKeptOnTheCaller(t *testing.T) {
	h := newTrial(t)
	caller := goroutineName()
	var strays atomic.Int32
	h.ok(DefineTicklite(h.game, "mote", "integer n", nil, func(_ uint32, _ uint64, instances []Instance, states []byte) int32 {
		if runtime.Gosched(); goroutineName() != caller {
			strays.Add(1)
		}
		for i, in := range instances {
			binary.LittleEndian.PutUint64(states[8*i:], in.Random.State)
		}
		return 0
	}))
	h.ok(GameSetup(h.game, func(w Writer) int32 {
		for range 4096 {
			_ = Start(w, "mote", 0, nil, trialWord(0), nil) // a refusal fails the setup
		}
		return 0
	}))
	w := h.world(&Options{Workers: 4, CallbacksOnCaller: 1})
	got := h.play(w, 10)
	if strays.Load() != 0 {
		t.Errorf("%d callbacks were on another thread", strays.Load())
	}
	if h.play(h.world(&Options{Workers: 4}), 10) != got {
		t.Error("the option changed the hash")
	}
	h.gives(WorldStart(w, 0), WrongState, "st_world_advance")
}

func TestAnExpiryThatAWriteCausesCannotHangOnThatWriter(t *testing.T) {
	h := newTrial(t)
	var outer Writer
	expired := 0
	h.ok(DefineTicklite(h.game, "fuse", "", &TickliteDef{Methods: Expire}, func(_ uint32, handle uint64, instances []Instance, _ []byte) int32 {
		expired += len(instances)
		_ = Find(View(outer), "crate", new(entity.ID)) // it need only return
		return int32(StatusOf(addToScore(Writer(handle), int64(len(instances)))))
	}))
	light := func(w Writer) int32 {
		var id uint64
		var owner entity.ID
		outer = w
		return int32(StatusOf(errors.Join(
			Start(w, "fuse", 0, nil, nil, &id), Cancel(w, id),
			Spawn(w, &owner), Start(w, "fuse", owner, nil, nil, nil), Despawn(w, owner),
		)))
	}
	h.ok(GameSetup(h.game, light))
	h.every(light)
	w := h.world(nil)
	if h.play(w, 2); expired != 6 || h.score(w) != 6 {
		t.Errorf("%d expired, and the score is %d", expired, h.score(w))
	}
}
