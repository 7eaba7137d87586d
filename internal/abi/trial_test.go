package abi

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

const trialScene = `{
	"gravity": [0, -10], "seed": 7,
	"define": {"globals": {"score": "integer"}},
	"bodies": [
		{"name": "floor", "type": "static", "shapes": [{"kind": "segment", "a": [-20, 0], "b": [20, 0]}]},
		{"name": "crate", "position": [0, 1], "angle": 0.2, "shapes": [{"kind": "box", "size": [1, 1]}]}
	]
}`

// trial is a host, with a game that has trialScene.
type trial struct {
	*testing.T
	game Game
}

func newTrial(t *testing.T) trial {
	t.Helper()
	h := trial{T: t}
	h.ok(GameCreate(&h.game))
	t.Cleanup(func() { _ = GameDestroy(h.game) })
	h.ok(GameScene(h.game, "trial", []byte(trialScene)))
	return h
}

func (h trial) ok(err error) {
	h.Helper()
	if err != nil {
		h.Fatalf("status %d: %v", StatusOf(err), err)
	}
}

func (h trial) gives(err error, status Status, part string) {
	h.Helper()
	if StatusOf(err) != status || !strings.Contains(err.Error(), part) {
		h.Fatalf("got status %d, %v; want status %d with %q", StatusOf(err), err, status, part)
	}
}

func (h trial) world(options *Options) (w World) {
	h.Helper()
	h.ok(WorldCreate(h.game, options, &w))
	h.Cleanup(func() { _ = WorldDestroy(w) })
	return w
}

func (h trial) inner(w World) *world {
	h.Helper()
	inner, err := worldOf(w)
	h.ok(err)
	return inner
}

func (h trial) progress(w World) (p Progress) {
	h.Helper()
	h.ok(WorldProgress(w, &p))
	return p
}

func (h trial) at(w World, tick cadence.Tick) {
	h.Helper()
	if now := h.progress(w).Tick; now != tick {
		h.Fatalf("the world is at tick %d, want %d", now, tick)
	}
}

// fetch asks for a result's size, and then for the result.
func (h trial) fetch(call func(Out[byte]) error) []byte {
	h.Helper()
	out := Out[byte]{Needed: new(uint32)}
	h.gives(call(out), ShortBuffer, "capacity")
	out.Room = make([]byte, *out.Needed)
	h.ok(call(out))
	return out.Room
}

func (h trial) save(w World, tick cadence.Tick) []byte {
	h.Helper()
	return h.fetch(func(out Out[byte]) error { return WorldSave(w, tick, out) })
}

func (h trial) finish(w World) []byte {
	h.Helper()
	return h.fetch(func(out Out[byte]) error { return RecordFinish(w, out) })
}

func (h trial) score(w World) int64 {
	h.Helper()
	var v View
	h.ok(WorldPin(w, -1, &v))
	defer func() { h.ok(ViewRelease(v)) }()
	return int64(binary.LittleEndian.Uint64(h.fetch(func(out Out[byte]) error { return Get(v, "score", 0, 0, out) })))
}

func (h trial) warnings() (all []string) {
	for {
		out := Out[byte]{Room: make([]byte, 2*MaxWarningBytes), Needed: new(uint32)}
		if NextWarning(out) != nil {
			return all
		}
		all = append(all, string(out.Room[:*out.Needed-1]))
	}
}

func trialWord(n int64) []byte { return binary.LittleEndian.AppendUint64(nil, uint64(n)) }

func addToScore(w Writer, n int64) error { return Write(w, Add, "score", []entity.ID{0}, trialWord(n)) }

// shove is the logic of the system "ai". It reports whether there was a window.
func shove(w World, waitMs uint32) (bool, error) {
	var window Window
	var info WindowInfo
	if err := WindowPoll(w, "ai", waitMs, &window, &info); err != nil {
		if errors.Is(err, Nothing) {
			err = nil
		}
		return false, err
	}
	var crate entity.ID
	var batch Writer
	err := errors.Join(Find(View(window), "crate", &crate), BatchOpen(window, crate, &batch))
	if err == nil {
		err = Push(batch, []PhysicsInput{{Entity: crate, Kind: Impulse, Value: fixed.V(0, 1+int(info.Tick%3))}})
	}
	return true, errors.Join(err, WindowSubmit(window, nil))
}

// serving makes a call again for as long as it has windows of "ai" to serve.
func (h trial) serving(w World, call func() error) error {
	h.Helper()
	for {
		if err := call(); !errors.Is(err, Serve) {
			return err
		}
		served, err := shove(w, 0)
		if h.ok(err); !served {
			h.Fatal("got ST_SERVE, and no window")
		}
	}
}

func (h trial) play(w World, tick cadence.Tick) uint64 {
	h.Helper()
	h.ok(h.serving(w, func() error { return WorldStepTo(w, tick) }))
	h.at(w, tick)
	return h.progress(w).Hash
}

// every defines a ticklite that applies in each step, and starts one.
func (h trial) every(apply func(w Writer) int32) {
	h.Helper()
	h.ok(DefineTicklite(h.game, "every", "", &TickliteDef{Methods: Apply}, func(_ uint32, handle uint64, _ []Instance, _ []byte) int32 {
		return apply(Writer(handle))
	}))
	h.ok(GameSetup(h.game, func(w Writer) int32 { return int32(StatusOf(Start(w, "every", 0, nil, nil, nil))) }))
}

// tally defines the command "pay", whose orders are added to the score.
func (h trial) tally() {
	h.Helper()
	h.ok(DefineCommand(h.game, "pay", "integer"))
	h.every(func(w Writer) int32 {
		out := Out[byte]{Room: make([]byte, 8), Needed: new(uint32)}
		for n := uint32(0); ReadOrder(View(w), "pay", 0, n, new(uint32), out) == nil; n++ {
			_ = addToScore(w, int64(binary.LittleEndian.Uint64(out.Room))) // a refusal fails the step
		}
		return 0
	})
}
