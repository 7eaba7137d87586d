package examples_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/shadow"
)

// flight is a way to run the Python example, and its bounds.
type flight struct {
	// pause is the ticks after which the program may catch up.
	pause   int
	maxOpen int
	// maxGrowth is the bytes that the heap may gain after the first tenth. The store's
	// pool can still grow then, to the pages of the longest deferral: about 5 kB a tick,
	// and 7 kB more while drones touch.
	maxGrowth int64
}

func heap() int64 {
	runtime.GC()
	runtime.GC() // empties sync.Pool
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

// fly takes every step with the form that fails if it has to wait.
func (f flight) fly(t *testing.T, s unhurried) harvester.Stats {
	t.Helper()
	// On one thread, a yield lets a cancelled window end, however busy the machine is.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ticks := 100_000
	if testing.Short() {
		ticks = 10_000
	}
	var warm int64
	for tick := 1; tick <= ticks; tick++ {
		if err := s.Step(); err != nil {
			t.Fatalf("tick %d: %v", tick, err)
		}
		runtime.Gosched()
		if open := s.Stats()[0].Open; open > f.maxOpen {
			t.Fatalf("%d windows are open at tick %d", open, tick)
		}
		if tick%f.pause == 0 {
			s.settle()
		}
		switch {
		case tick == ticks/10:
			warm = heap()
		case tick%(ticks/10) == 0:
			if growth := heap() - warm; growth > f.maxGrowth {
				t.Fatalf("the heap has grown by %d bytes at tick %d", growth, tick)
			}
		}
	}
	stats := s.Stats()[0]
	t.Logf("%d blocks, %d deferred, %d dropped; the heap grew by %d bytes", stats.Windows, stats.Late, stats.Dropped, heap()-warm)
	if stats.Stalls != 0 || stats.Failures != 0 {
		t.Errorf("%d stalls and %d failures: %v", stats.Stalls, stats.Failures, stats.LastError)
	}
	return stats
}

// These are not parallel, as they weigh the whole heap.

func TestPythonIsDeferredAndStaysBounded(t *testing.T) {
	needPython(t)
	level := example(t, "python")
	s := startUnhurried(t, level.Config())
	// No thought lasts longer than its 300 ms would in real time, at 120 Hz.
	paced := flight{pause: 36, maxOpen: 1, maxGrowth: 768 << 10}
	if stats := paced.fly(t, s); stats.Late == 0 || stats.Dropped != 0 {
		t.Errorf("%d blocks were deferred and %d dropped, want some and none", stats.Late, stats.Dropped)
	}
	delivered := defined[attributes.Global[int64]](t, level, "delivered")
	if read(t, s.Sim, func(v *shadow.View) int64 { return delivered.Get(v) }) == 0 {
		t.Error("no drone reached a goal")
	}
}

func TestPythonStaysBoundedWhenItCannotKeepUp(t *testing.T) {
	needPython(t)
	s := startUnhurried(t, example(t, "python").Config())
	// The program may be in one window while a second is given up and a third waits.
	flatOut := flight{pause: math.MaxInt, maxOpen: 3, maxGrowth: 4 << 20}
	if stats := flatOut.fly(t, s); stats.Dropped == 0 {
		t.Error("no window was dropped, so the program kept up")
	}
}
