package save_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// states is a save's last record, taken apart so that a test can alter it.
type states struct {
	origin uint64
	ticks  []forgedTick
}

type forgedTick struct {
	hash    uint64
	columns []forgedColumn
}

type forgedColumn struct {
	index, length int
	pages         []forgedPage
}

type forgedPage struct {
	index int
	rows  []byte
}

func statesOf(record []byte) (s states) {
	const most = 1 << 24
	c := archive.NewCursor(slices.Clone(record))
	s.origin = c.Uint64()
	for range c.Count(most, 0) {
		tick := forgedTick{hash: c.Uint64()}
		for range c.Count(most, 0) {
			column := forgedColumn{index: c.Count(most, 0), length: c.Count(most, 0)}
			for range c.Count(most, 0) {
				column.pages = append(column.pages, forgedPage{c.Count(most, 0), c.Bytes()})
			}
			tick.columns = append(tick.columns, column)
		}
		s.ticks = append(s.ticks, tick)
	}
	return s
}

func (s states) file(t *testing.T, parts [3][]byte) *save.File {
	t.Helper()
	out := archive.AppendCount(binary.LittleEndian.AppendUint64(nil, s.origin), len(s.ticks))
	for _, tick := range s.ticks {
		out = archive.AppendCount(binary.LittleEndian.AppendUint64(out, tick.hash), len(tick.columns))
		for _, c := range tick.columns {
			out = archive.AppendCount(archive.AppendCount(archive.AppendCount(out, c.index), c.length), len(c.pages))
			for _, p := range c.pages {
				out = archive.AppendBytes(archive.AppendCount(out, p.index), p.rows)
			}
		}
	}
	parts[2] = out
	file, err := save.Read(bytes.NewReader(packed(parts)))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func columnOf(t *testing.T, s *sim.Sim, name string) int {
	for i, f := range rig.Pin(t, s).Fragments() {
		if f.Name == name {
			return i
		}
	}
	t.Fatalf("there is no column %q", name)
	return 0
}

// Such a save still ends on the right hash, so comparing that would not find it.
func TestASaveWithoutItsWindowsViewIsRefused(t *testing.T) {
	s := played(t, game(), 14)
	parts := records(t, encoded(t, saved(t, s)))
	forged := statesOf(parts[2])
	last := forgedTick{hash: s.Hash()}
	for _, tick := range forged.ticks {
		for _, c := range tick.columns { // each column of this game has one page
			last.columns = append(slices.DeleteFunc(last.columns, func(old forgedColumn) bool { return old.index == c.index }), c)
		}
	}
	slices.SortFunc(last.columns, func(a, b forgedColumn) int { return a.index - b.index })
	for _, origin := range []uint64{0, 14} {
		_, err := s.Load(states{origin, []forgedTick{last}}.file(t, parts))
		rig.Mentions(t, err, "it starts at tick 14, and its state reads tick")
	}
}

func TestBlankPagesInASaveTakeNoMemory(t *testing.T) {
	s := played(t, game(), 1)
	parts := records(t, encoded(t, saved(t, s)))
	forged, shapes := statesOf(parts[2]), columnOf(t, s, "physics/shapes")
	c := &forged.ticks[0].columns[slices.IndexFunc(forged.ticks[0].columns, func(c forgedColumn) bool { return c.index == shapes })]
	for page := range 10_000 {
		c.pages = append(c.pages, forgedPage{index: page + 1})
	}
	file := forged.file(t, parts)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := s.Load(file)
	if runtime.ReadMemStats(&after); err != nil || after.TotalAlloc-before.TotalAlloc > 16<<20 {
		t.Errorf("the load took %d bytes, with error %v", after.TotalAlloc-before.TotalAlloc, err)
	}
}

// yard has jointed bodies that sleep on a floor, and the vacant rows of one that
// went. A button takes it all down, which follows every link.
func yard() sim.Config {
	return rig.Script{Apply: func(w *ticklite.Writer) {
		for id := range w.Entities() {
			if w.Held(0).Buttons != 0 || w.Tick() == 30 && id.Slot() == 4 {
				w.Despawn(id)
			}
		}
	}}.With(sim.Config{Rate: 30, Workers: 1, Physics: physics.Config{Gravity: fixed.V(0, -10)}, Setup: func(w *ticklite.Writer) {
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Segment(fixed.V(-9, 0), fixed.V(19, 0)))
		var boxes [4]entity.ID
		for i := range boxes {
			boxes[i] = w.Spawn()
			physics.AddBody(w, boxes[i], physics.BodyDef{Position: fixed.Vec{X: fixed.Int(3 * i), Y: fixed.Half}}, physics.Box(fixed.One, fixed.One))
		}
		for _, other := range boxes[1:3] {
			physics.AddJoint(w, w.Spawn(), physics.JointDef{Kind: physics.DistanceJoint, A: boxes[0], B: other})
		}
	}})
}

// Every small number of the physics tables is made another in turn, which ties each
// list in a knot. A save that loads must then step without hanging.
func TestForgedPhysicsLinksAreRefused(t *testing.T) {
	config := yard()
	s := rig.New(t, config)
	// A save with an attribute to drop is migrated, and so its hashes are not compared.
	config.Definitions = append(config.Definitions, gold)
	source := played(t, config, 70)
	parts := records(t, encoded(t, saved(t, source)))
	forged, refusals := statesOf(parts[2]), ""
	fragments := rig.Pin(t, source).Fragments()
	for _, c := range forged.ticks[0].columns {
		name, _ := strings.CutPrefix(fragments[c.index].Name, "physics/")
		if !slices.Contains([]string{"bodies", "joints", "shapes", "ledger", "resting", "first-resting"}, name) {
			continue
		}
		for word := range slices.Chunk(c.pages[0].rows, 4) {
			was := binary.LittleEndian.Uint32(word)
			if was == 0 || was > 16 {
				continue
			}
			for _, value := range []uint32{was - 1, was + 2} {
				binary.LittleEndian.PutUint32(word, value)
				if _, err := s.Load(forged.file(t, parts)); err != nil {
					refusals += err.Error()
					continue
				}
				_, _ = s.Step(), s.Step(ticklite.Input{Held: ticklite.Held{Buttons: 1}})
			}
			binary.LittleEndian.PutUint32(word, was)
		}
	}
	rig.Mentions(t, errors.New(refusals), "the island of body", "the joints of body", "the joints and their bodies", "lists of shapes", "lists of contacts", "sleeping bodies")
	if _, err := s.Load(forged.file(t, parts)); err != nil {
		t.Errorf("the save itself is refused: %v", err)
	}
}
