package present_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestARendererThatStopsCostsBoundedMemoryAndCatchesUp(t *testing.T) {
	th := staged(t, 120, glider(0, pace))
	m := newMirror(t, th.stage)
	hurt := func(w *ticklite.Writer) { health.Set(w, th.first, int32(w.Tick())) }
	heapAfter := func(steps int) int64 {
		for range steps {
			th.do(hurt)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// Keeping every tick would take several megabytes.
	if early, late := heapAfter(200), heapAfter(2000); late-early > 256<<10 {
		t.Errorf("2,000 unread ticks grew the heap by %d bytes", late-early)
	}
	f := th.frame(2200 * time.Second / 120)
	if m.check(t, f); th.Tick()-f.Tick > present.MaxLag {
		t.Errorf("the first frame shows tick %d of %d", f.Tick, th.Tick())
	}
	for range 240 {
		th.do(hurt)
		f = th.frame(time.Second / 120)
	}
	if m.check(t, f); th.Tick()-f.Tick > 2 {
		t.Errorf("two seconds on, the frame shows tick %d of %d", f.Tick, th.Tick())
	}
}

func TestARenderGoroutineSeesOnlyWholeTicks(t *testing.T) {
	th := staged(t, 120, slices.Repeat([]physics.BodyDef{glider(0, pace)}, 70)...)
	file, err := th.Save()
	th.must(err)
	var frames atomic.Int64
	stop, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		m := newMirror(t, th.stage)
		var all []present.Transform
		for {
			select {
			case <-stop:
				return
			default:
			}
			f := th.frame(20 * time.Microsecond)
			all = f.Transforms(all[:0])
			for _, each := range all {
				if math.Abs(each.X-f.Time*pace/120) > 1e-3 || m.health[each.ID] != int32(f.Tick) {
					t.Errorf("at %.2f: %+v has health %d", f.Time, each, m.health[each.ID])
					break
				}
			}
			frames.Add(1)
			runtime.Gosched()
		}
	}()
	stamp := func(w *ticklite.Writer) {
		for body := range w.Physics().Bodies() {
			health.Set(w, body.ID, int32(w.Tick()+1))
		}
	}
	for i := 1; i < 600 && !t.Failed(); i++ {
		switch th.do(stamp); {
		case i%250 == 0:
			_, err = th.Load(file)
		case i%10 == 0:
			err = th.Rollback(th.Tick() - 5)
		}
		for seen := frames.Load(); i%3 == 0 && frames.Load() == seen; {
			runtime.Gosched()
		}
		if err != nil {
			t.Error(err)
		}
	}
	close(stop)
	<-done
}

func TestAHandlerThatBlocksHoldsUpNoStep(t *testing.T) {
	th := staged(t, 10)
	entered, resume, done := make(chan struct{}), make(chan struct{}), make(chan struct{})
	present.WatchEntities(th.stage.Scope(), func(entity.ID, bool) {
		close(entered)
		<-resume
	})
	th.do(func(w *ticklite.Writer) { w.Spawn() })
	go func() {
		defer close(done)
		th.stage.Frame(time.Second)
	}()
	<-entered
	th.idle(200)
	close(resume)
	if <-done; th.Tick() != 201 {
		t.Errorf("the simulation is at tick %d", th.Tick())
	}
}

func TestALoadIsACut(t *testing.T) {
	th := staged(t, 10, glider(0, 10))
	th.idle(3)
	file, err := th.Save()
	th.must(err)
	th.play(20, nil, nil)
	_, err = th.Load(file)
	th.must(err)
	if f := th.frame(time.Millisecond); !f.Cut || f.Time != 3 || !near(th.where(f, th.first).X, 3) || th.frame(0).Cut {
		t.Errorf("the frame is at %v", f.Time)
	}
}

func TestMisuseIsNamed(t *testing.T) {
	th := staged(t, 10, glider(0, 0))
	for _, bad := range []present.Options{{Blend: -1}, {Teleport: math.NaN()}, {Patience: -1}} {
		if _, err := present.New(th.Sim, bad); err == nil {
			t.Errorf("%+v were accepted", bad)
		}
	}
	fault := func(do func()) (err error) {
		defer func() { err, _ = recover().(error) }()
		do()
		return nil
	}
	for want, do := range map[string]func(){
		"from a handler":     func() { present.WatchEntities(th.stage.Scope(), func(entity.ID, bool) { th.frame(0) }) },
		"Config.Definitions": func() { present.Watch(th.stage.Scope(), attributes.Define[bool]("other"), nil) },
	} {
		if err := fault(do); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	th.frame(0).View.Release()
	th.where(th.frame(-time.Hour), th.first)
	th.stage.Close()
	if err := fault(func() { th.frame(0) }); !errors.Is(err, present.ErrClosed) {
		t.Errorf("a frame after Close gives %v", err)
	}
}
