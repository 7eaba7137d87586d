package abi

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

func (p *pen) stage(w World) (s Stage) {
	p.ok(StageCreate(w, &s))
	return s
}

func (p *pen) latest(s Stage) (f Frame) {
	p.ok(StageCut(s))
	p.ok(StageFrame(s, 0, &f))
	return f
}

// act issues one batch, and steps to where it shows. The system's width must be 1.
func (p *pen) act(w World, write func(b Writer)) {
	win, info := p.poll(w)
	write(p.batch(win, 0))
	p.ok(WindowSubmit(win, nil))
	p.ok(WorldStepTo(w, info.Due))
}

func stageNews(tick cadence.Tick, kind uint32, name string, id entity.ID, value []byte) string {
	return fmt.Sprintf("tick %d: kind %d of %q for %v: %v", tick, kind, name, id, value)
}

func (p *pen) hears(s Stage, want ...string) {
	p.Helper()
	var got []string
	for range want {
		var e Event
		value := fetch(p, func(out Out[byte]) error { return StageEvent(s, &e, out) })
		got = append(got, stageNews(e.Tick, e.Kind, string(bytes.TrimRight(e.Name[:], "\x00")), e.Entity, value))
	}
	if !slices.Equal(got, want) {
		p.Errorf("the events are\n%q, want\n%q", got, want)
	}
	p.gives(Nothing, StageEvent(s, new(Event), Out[byte]{Needed: new(uint32)}))
}

func TestAStageTellsOfValuesEntitiesAndCues(t *testing.T) {
	p := newPen(t, SystemDef{Width: 1})
	w := p.world()
	s := p.stage(w)
	p.gives(WrongState, StageTransforms(s, Out[Transform]{Needed: new(uint32)}), "st_stage_frame")
	first := p.latest(s)
	sheep := p.sheep(first.View)
	p.act(w, func(b Writer) { p.ok(Write(b, Set, "mood", sheep[1:], word(3))) })
	p.latest(s)
	p.gives(BadHandle, Alive(first.View, sheep[0]))

	for _, name := range []*string{new("mood"), nil, new("mood")} {
		p.ok(StageWatch(s, name))
	}
	p.gives(Invalid, StageWatch(s, new("wool")), "wool")
	p.hears(s, stageNews(1, ValueAdded, "mood", sheep[1], word(3)), stageNews(1, Spawned, "", sheep[0], nil), stageNews(1, Spawned, "", sheep[1], nil))

	p.act(w, func(b Writer) {
		p.ok(Write(b, Add, "mood", sheep[1:], word(1)))
		p.ok(Emit(b, "bleat", sheep[0], word(9)))
	})
	p.latest(s)
	p.act(w, func(b Writer) { p.ok(Despawn(b, sheep[1])) })
	p.latest(s)
	p.hears(s, stageNews(2, ValueChanged, "mood", sheep[1], word(4)), stageNews(2, CuePredicted, "bleat", sheep[0], word(9)),
		stageNews(3, ValueRemoved, "mood", sheep[1], nil), stageNews(3, Despawned, "", sheep[1], nil))

	p.ok(WorldRollback(w, 1))
	f := p.latest(s)
	p.hears(s, stageNews(1, ValueAdded, "mood", sheep[1], word(3)), stageNews(1, Spawned, "", sheep[1], nil), stageNews(2, CueCancelled, "bleat", sheep[0], word(9)))
	p.gives(BadHandle, ViewRelease(f.View))
	p.ok(StageDestroy(s))
	p.gives(BadHandle, Alive(f.View, sheep[0]))
	p.gives(BadHandle, StageDestroy(s))
}

func TestSixtyFramesASecondMissNoContact(t *testing.T) {
	p := newPen(t, SystemDef{Width: 1})
	w := p.world()
	s := p.stage(w)
	f := p.latest(s)
	sheep := p.sheep(f.View)
	var got, want []Contact
	for tick := range 90 {
		if tick < 40 {
			p.act(w, func(b Writer) {
				p.ok(Push(b, []PhysicsInput{{Entity: sheep[0], Kind: SetPosition, Value: fixed.V(1+tick%2*9, 0)}}))
			})
			var v View
			p.ok(WorldPin(w, -1, &v))
			want = append(want, fetch(p, func(out Out[Contact]) error { return Contacts(v, 0, out) })...)
			p.ok(ViewRelease(v))
		}
		if tick%2 == 1 {
			p.ok(StageFrame(s, int64(time.Duration(tick)*time.Second/120), &f))
			got = append(got, fetch(p, func(out Out[Contact]) error { return StageContacts(s, out) })...)
		}
	}
	if len(want) < 30 || !slices.Equal(got, want) {
		t.Errorf("the frames have %d contacts, which differ from the ticks' %d", len(got), len(want))
	}
	if drawn := fetch(p, func(out Out[Transform]) error { return StageTransforms(s, out) }); len(drawn) != 2 || drawn[0].Entity != sheep[0] || math.Abs(drawn[0].X-10) > 0.1 {
		t.Errorf("the last frame draws %v, want the first sheep at 10", drawn)
	}
}

func TestAStageSurvivesAnyClockAndItsWorldsEnd(t *testing.T) {
	p := newPen(t, SystemDef{})
	w := p.world()
	s := p.stage(w)
	p.ok(StageWatch(s, nil))
	var renderer sync.WaitGroup
	renderer.Go(func() {
		clock := []int64{0, math.MaxInt64, math.MinInt64, -1, 1e7}
		var f Frame
		for i := 0; StageFrame(s, clock[i%len(clock)], &f) == nil; i++ {
			if !(f.Time >= 0 && f.Time <= 64) {
				t.Errorf("a frame is at time %v", f.Time)
			}
			_ = Alive(f.View, 0) // for the race detector
		}
	})
	p.play(w, 64)
	p.ok(WorldDestroy(w))
	renderer.Wait()
	p.gives(BadHandle, StageCut(s))
}
