package abi

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

type mortal func()

func (m mortal) destroy() { m() }

func TestAHandleSaysWhatIsWrongWithIt(t *testing.T) {
	h := newTrial(t)
	w := h.world(nil)
	h.gives(WorldStepTo(World(h.game), 1), BadHandle, "is a game, not a world")
	h.gives(GameDestroy(Game(w)), BadHandle, "is a world, not a game")
	h.gives(WorldStepTo(0, 1), BadHandle, "no handle that the library gave out")
	if n := testing.AllocsPerRun(100, func() { h.inner(w) }); n != 0 {
		t.Errorf("a lookup makes %v allocations", n)
	}
	h.ok(WorldDestroy(w))
	h.gives(WorldDestroy(w), BadHandle, "destroyed")
	if h.world(nil) == w {
		t.Error("a handle was reused")
	}
}

func TestChildrenAreDestroyedBeforeTheirParent(t *testing.T) {
	h := trial{T: t}
	var order []string
	file := func(name string, parent uint64) uint64 {
		handle, err := newHandle[uint64](name, mortal(func() { order = append(order, name) }), parent)
		h.ok(err)
		return handle
	}
	root := file("root", 0)
	file("grandchild", file("old", root))
	dropHandle(file("early", root))
	file("young", root)
	h.ok(destroyHandle[mortal](root, "root"))
	if want := []string{"early", "young", "grandchild", "old", "root"}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
	_, err := newHandle[uint64]("orphan", 0, root)
	h.gives(err, BadHandle, "has just ended")
}

func TestOnlyOneOfManyThreadsDestroysAHandle(t *testing.T) {
	var destroyed, told atomic.Int32
	for range 100 {
		handle, _ := newHandle[uint64]("thing", mortal(func() { destroyed.Add(1) }), 0)
		var threads sync.WaitGroup
		for range 4 {
			threads.Go(func() {
				if destroyHandle[mortal](handle, "thing") == nil {
					told.Add(1)
				}
			})
		}
		threads.Wait()
	}
	if destroyed.Load() != 100 || told.Load() != 100 {
		t.Errorf("of 100 handles, %d were destroyed and %d said to be", destroyed.Load(), told.Load())
	}
}
