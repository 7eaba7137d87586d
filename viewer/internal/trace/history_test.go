package trace

import (
	"runtime"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestEveryKindOfNumberIsALeaf(t *testing.T) {
	type mind struct {
		Word    string
		Heading fixed.Vec
		Foe     entity.ID
		Mood    [2]int8
		Path    plain.List[uint16]
		Fear    fixed.Q16
		Awake   bool
	}
	minds, wide := attributes.Define[mind]("mind"), attributes.Define[[8][8][8]int8]("wide")
	var id, other entity.ID
	_, tr := traced(t, sim.Config{Definitions: []sim.Definition{minds, wide, total}, Setup: func(w *ticklite.Writer) {
		id, other = w.Spawn(), w.Spawn()
		physics.AddBody(w, id, physics.BodyDef{Position: fixed.V(1, 2), Velocity: fixed.V(3, 4)})
		minds.Set(w, id, mind{"hm", fixed.V(-1, 2), id, [2]int8{-3, 4}, plain.ListOf[uint16](65535), -1 << 15, true})
		wide.Set(w, other, [8][8][8]int8{})
	}})
	got := map[string]float64{}
	for _, s := range tr.History(HistoryQuery{id}).Series {
		got[s.Name] = s.Values[0]
	}
	same(t, got, map[string]float64{
		"body.speed": 5, "body.x": 1, "body.y": 2, "body.angle": 0, "mind.Heading.X": -1, "mind.Heading.Y": 2,
		"mind.Mood[0]": -3, "mind.Mood[1]": 4, "mind.Path.length": 1, "mind.Path[0]": 65535, "mind.Fear": -0.5, "mind.Awake": 1,
	})
	same(t, len(tr.History(HistoryQuery{other}).Series), MaxSeries)
	same(t, tr.History(HistoryQuery{id + 1}).Series, []Series{})
}

func TestHistoryBackfillsAndThenFollows(t *testing.T) {
	s, tr := traced(t, sim.Config{Definitions: []sim.Definition{total}})
	span := func() []int {
		ticks := tr.History(HistoryQuery{}).Series[0].Ticks
		return []int{int(ticks[0]), len(ticks)}
	}
	sampled := func() cadence.Tick {
		tr.sampler.mu.Lock()
		defer tr.sampler.mu.Unlock()
		return tr.sampler.followed[0].next - 1
	}
	stepTo(t, s, 40)
	same(t, span(), []int{40 - sim.DefaultHistory, sim.DefaultHistory + 1})
	for s.Tick() < 800 {
		for stepTo(t, s, s.Tick()+maxStride); sampled() < s.Tick(); {
			runtime.Gosched()
		}
	}
	same(t, span(), []int{801 - HistoryTicks, HistoryTicks})
}

func TestFewEntitiesAreFollowedAndNotForLong(t *testing.T) {
	clock := cadence.NewManualClock()
	_, tr := traced(t, sim.Config{Clock: clock})
	for id := range entity.ID(MaxFollowed + 3) {
		tr.History(HistoryQuery{id})
	}
	same(t, []int{len(tr.sampler.followed), int(tr.sampler.followed[0].id)}, []int{MaxFollowed, 3})
	clock.Advance(FollowFor + 1)
	tr.History(HistoryQuery{})
	same(t, len(tr.sampler.followed), 1)
}

func TestALargeValueIsNotEncodedAtEveryTick(t *testing.T) {
	terrain := attributes.DefineGlobal[plain.Grid[int32]]("terrain")
	const side, bytes = 256, 256 * 256 * 4
	s, tr := traced(t, sim.Config{Definitions: []sim.Definition{terrain, total}, Setup: func(w *ticklite.Writer) {
		terrain.Set(w, plain.NewGrid[int32](side, side).Fill(plain.Pt(0, 0), side, side, 7))
	}})
	stepTo(t, s, sim.DefaultHistory)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	series := tr.History(HistoryQuery{}).Series
	runtime.ReadMemStats(&after)
	same(t, []int{len(series), len(series[0].Ticks)}, []int{1, sim.DefaultHistory + 1})
	if took := after.TotalAlloc - before.TotalAlloc; took > sim.DefaultHistory*bytes/2 {
		t.Errorf("%d samples took %d bytes, beside a grid of %d", sim.DefaultHistory+1, took, bytes)
	}
}
