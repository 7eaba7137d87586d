package abi

import (
	"bytes"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestARefusedWriteIsAnErrorAndFailsItsStepOrBatch(t *testing.T) {
	one, stray := []entity.ID{yardBall}, entity.ID(1<<31|5)
	circle := Shape{Kind: Circle, PointCount: 1, Radius: fixed.One}
	var call func(Writer) error
	var first, later error
	s := newYard(t, func(w *ticklite.Writer) {
		asHost(w, func(h uint64) { first, later = call(Writer(h)), Despawn(Writer(h), yardBall) })
	})
	start := s.Hash()
	for _, c := range []struct {
		words    string
		liveOnly bool
		call     func(Writer) error
	}{
		{`did you mean "heat"`, false, func(h Writer) error { return Write(h, Set, "haet", one, nil) }},
		{"needs a value", false, func(h Writer) error { return Write(h, Set, "heat", one, []byte{1}) }},
		{"8 bytes are left", false, func(h Writer) error { return Write(h, Set, "heat", one, make([]byte, 16)) }},
		{"needs a value", false, func(h Writer) error { return Write(h, Set, "state/wet", one, []byte{2}) }},
		{"no operation 9", false, func(h Writer) error { return Write(h, 9, "heat", one, nil) }},
		{"ST_ADD does not apply", false, func(h Writer) error { return WriteJSON(h, Add, "name", yardBall, `"a"`) }},
		{"ST_REMOVE does not apply", false, func(h Writer) error { return WriteJSON(h, Remove, "score", 0, "") }},
		{"is a global", false, func(h Writer) error { return WriteJSON(h, Set, "score", yardBall, "1") }},
		{"set heat", false, func(h Writer) error { return WriteJSON(h, Set, "heat", yardBall, "{") }},
		{"only a batch", true, func(h Writer) error { return WriteJSON(h, Require, "heat", yardBall, "1") }},
		{"only a batch", true, func(h Writer) error { return RequireAlive(h, yardBall) }},
		{"only a batch", true, func(h Writer) error { return Hurt(h, yardCrate, stray, 1) }},
		{"only a batch", true, func(h Writer) error { return Launch(h, &Body{}, nil, `{"damage":{"source":"0v2147483653"}}`, nil) }},
		{"stock.hurt", false, func(h Writer) error { return Hurt(h, yardCrate, 0, -1) }},
		{`"stock.burn"`, false, func(h Writer) error { return StartJSON(h, "stock.brun", 0, nil, "{}", nil) }},
		{"owner", false, func(h Writer) error { return StartJSON(h, "stock.burn", 0, nil, "{}", nil) }},
		{"out of range", false, func(h Writer) error { return StartJSON(h, "peek", 0, &Timing{Every: -1}, "{}", nil) }},
		{"longer than", false, func(h Writer) error { return Start(h, "peek", 0, nil, []byte{1}, nil) }},
		{"no cue", false, func(h Writer) error { return Emit(h, "bong", 0, nil) }},
		{"bang", false, func(h Writer) error { return Emit(h, "bang", 0, []byte{1}) }},
		{"Step", false, func(h Writer) error { return AddMover(h, yardHero, `{"step":-1}`) }},
		{"type is 65536", false, func(h Writer) error { return AddBody(h, yardBare, &Body{Type: 1 << 16}, nil) }},
		{"flags", false, func(h Writer) error { return AddBody(h, yardBare, &Body{Flags: 32}, nil) }},
		{"limit is 1024", false, func(h Writer) error { return AddBody(h, yardBare, &Body{}, slices.Repeat([]Shape{circle}, 1025)) }},
		{"position", false, func(h Writer) error { return AddBody(h, yardBare, &Body{Position: fixed.Vec{X: fixed.Max}}, nil) }},
		{"kind 65537", false, func(h Writer) error { return AddShape(h, yardBall, &Shape{Kind: 1<<16 | Circle}) }},
		{"radius", false, func(h Writer) error { return AddShape(h, yardBall, &Shape{Kind: Circle, PointCount: 1}) }},
		{"number 65536", false, func(h Writer) error { return RemoveShape(h, yardBall, 1<<16) }},
		{"kind", false, func(h Writer) error { return AddJoint(h, yardBare, &Joint{Kind: 77, B: yardBall}) }},
		{"reserved", false, func(h Writer) error { return AddJoint(h, yardBare, &Joint{Reserved: 1}) }},
		{"input 0: its kind", false, func(h Writer) error { return Push(h, []PhysicsInput{{}}) }},
		{"input 1", false, func(h Writer) error {
			return Push(h, []PhysicsInput{{Kind: Wake}, {Entity: yardBall, Kind: SetGravityScale, Value: fixed.Vec{X: fixed.Max}}})
		}},
	} {
		call = c.call
		refusedWith(t, s.Step(), Invalid, c.words)
		refusedWith(t, first, Invalid, c.words)
		refusedWith(t, later, Invalid, "an earlier write")
		if s.Hash() != start {
			t.Fatalf("%s: the state changed", c.words)
		}
		if h, b := yardBatch(t, s); !c.liveOnly {
			refusedWith(t, c.call(h), Invalid, c.words)
			if _, err := state.Writing(b).World.Check(&b.record); err == nil {
				t.Errorf("%s: the batch is still sound", c.words)
			}
		}
	}
}

func TestACallbacksHandleDoesOnlyWhatItMayAndEndsWithIt(t *testing.T) {
	var kept uint64
	s := newYard(t, func(w *ticklite.Writer) {
		yardPeek.Add(w, peeker{})
		refusedWith(t, lend(w, func(h uint64) int32 {
			refusedWith(t, ViewRelease(View(h)), BadHandle, "callback's writer")
			return 7
		}), Invalid, "returned 7")
	})
	onPeek = func(v *ticklite.View) {
		asHost(v, func(h uint64) {
			kept = h
			refusedWith(t, Despawn(Writer(h), yardBall), BadHandle, "not a writer")
			if err := ExportJSON(View(h), 0, Out[byte]{make([]byte, 1<<14), new(uint32)}); err != nil {
				t.Error(err)
			}
		})
	}
	stepYard(t, s, 2)
	refusedWith(t, Alive(View(kept), yardBall), BadHandle, "no longer")
	batch, _ := yardBatch(t, s)
	refusedWith(t, Alive(View(batch), yardBall), BadHandle, "cannot read")
	refusedWith(t, Cancel(batch, 1), Invalid, "cannot cancel")
}

func TestAViewMayBeReleasedWhileOthersReadIt(t *testing.T) {
	s := newYard(t, func(w *ticklite.Writer) { attributes.Add(w, yardHeat, yardBall, 1) })
	for range 20 {
		h, v := yardView(t, s)
		want := wordBytes(yardHeat.Get(v, yardBall))
		var readers sync.WaitGroup
		for range 2 {
			readers.Go(func() {
				out := Out[byte]{make([]byte, 8), new(uint32)}
				for range 200 {
					if err := Get(h, "heat", yardBall, 0, out); err != nil && StatusOf(err) != BadHandle || err == nil && !bytes.Equal(out.Room, want) {
						t.Errorf("got %x and %v, want %x or a bad handle", out.Room, err, want)
					}
				}
			})
		}
		if err := ViewRelease(h); err != nil {
			t.Error(err)
		}
		stepYard(t, s, 3)
		readers.Wait()
		refusedWith(t, ViewRelease(h), BadHandle, "no longer")
	}
}

// bulkReads returns each kind of read that a host makes on every frame.
func bulkReads(h View, ids []entity.ID) map[string]func() error {
	n, most := new(uint32), 8*len(ids)+64
	data, list, bodies, hits := Out[byte]{make([]byte, most), n}, Out[entity.ID]{make([]entity.ID, most), n}, Out[Body]{make([]Body, most), n}, Out[Hit]{make([]Hit, most), n}
	shapes, contacts, events := Out[Shape]{make([]Shape, 4), n}, Out[Contact]{make([]Contact, 64), n}, Out[StockEvent]{make([]StockEvent, 4), n}
	probes := []Shape{{Kind: Circle, PointCount: 1, Radius: fixed.One}}
	queries := []Query{
		{From: fixed.V(0, 9), To: fixed.V(0, -9), Ignore: yardBall},
		{From: fixed.V(0, 9), To: fixed.V(0, -9), Shape: 1, Most: 4},
		{Kind: Overlap, Radius: fixed.Int(2)},
		{Kind: Nearest, Radius: fixed.Int(9), Most: 3},
	}
	id, number, held := new(entity.ID), new(fixed.Q32), new(Held)
	return map[string]func() error{
		"Entities":    func() error { return Entities(h, list) },
		"Find":        func() error { return Find(h, "crate", id) },
		"Get":         func() error { return Get(h, "heat", yardBall, 1, data) },
		"Holders":     func() error { return Holders(h, "heat", list) },
		"Column":      func() error { return Column(h, "heat", ids, data) },
		"Bodies":      func() error { return Bodies(h, bodies) },
		"BodiesOf":    func() error { return BodiesOf(h, ids, bodies) },
		"ShapesOf":    func() error { return ShapesOf(h, yardFloor, shapes) },
		"Ask":         func() error { return Ask(h, queries, probes, hits) },
		"Contacts":    func() error { return Contacts(h, 0, contacts) },
		"StockEvents": func() error { return StockEvents(h, "act", 0, events) },
		"Modified":    func() error { return Modified(h, "heat", yardBall, number) },
		"ReadHeld":    func() error { return ReadHeld(h, 0, 0, held) },
	}
}

func TestBulkReadsAllocateNothing(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes a sync.Pool drop items")
	}
	h, _ := yardView(t, stepYard(t, newYard(t, func(*ticklite.Writer) {}), 1))
	for name, read := range bulkReads(h, []entity.ID{yardBall, yardDead, yardCrate}) {
		var err error
		if n := testing.AllocsPerRun(20, func() { err = read() }); n != 0 || err != nil {
			t.Errorf("%s allocates %v times, with error %v", name, n, err)
		}
	}
}

func BenchmarkAThousandEntities(b *testing.B) {
	var ids []entity.ID
	s := stepYard(b, newYard(b, func(w *ticklite.Writer) {
		for i := range 1000 {
			ids = append(ids, w.Spawn())
			yardHeat.Set(w, ids[i], 1)
			physics.AddBody(w, ids[i], physics.BodyDef{Position: fixed.V(3*i, 20)}, physics.Circle(fixed.One))
		}
	}), 1)
	h, _ := yardView(b, s)
	calls, values := bulkReads(h, ids), make([]byte, 8*len(ids))
	batch, recorded := yardBatch(b, s)
	calls["Write"] = func() error {
		recorded.record.Bytes = recorded.record.Bytes[:0]
		return Write(batch, Set, "heat", ids, values)
	}
	for _, name := range []string{"Get", "Holders", "Column", "Bodies", "Ask", "Write"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := calls[name](); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
