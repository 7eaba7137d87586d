package save_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The fixture is a save of this game, so the game must stay as it is.

type stats struct {
	Level int16
	Title string
	Path  plain.List[fixed.Vec]
}

var (
	sheet   = attributes.Define[stats]("sheet", attributes.Lookback(2))
	gold    = attributes.Define[int32]("gold")
	terrain = attributes.DefineGlobal[plain.Grid[uint8]]("terrain")
	mines   = ticklite.Define[mine]("mine", ticklite.Every(3))
)

const hero entity.ID = 1

type mine struct{ Yield, dug int32 }

func (m *mine) Calculate(v *ticklite.View) { m.dug += m.Yield + int32(v.Held(0).Buttons) }
func (m *mine) Apply(w *ticklite.Writer)   { gold.Set(w, w.Owner(), m.dug) }

func coach(bonus int16) harvester.System {
	return harvester.System{Name: "coach", Width: 4, Run: func(_ context.Context, w *harvester.Window) error {
		return w.Batch(hero, func(b *harvester.Batch) {
			trained := sheet.Get(w, hero)
			if trained.Level++; w.Tick() == 8 {
				trained.Level += bonus
			}
			sheet.Set(b, hero, trained)
		})
	}}
}

func game() sim.Config {
	return sim.Config{
		Version: "1.0", Seed: 7, Physics: physics.Config{Gravity: fixed.V(0, -10)},
		Definitions: []sim.Definition{sheet, gold, terrain, mines},
		Systems:     []harvester.System{coach(0)},
		Setup: func(w *ticklite.Writer) {
			sheet.Set(w, w.Spawn(), stats{Title: "héro", Path: plain.ListOf(fixed.V(1, 2))})
			physics.AddBody(w, hero, physics.BodyDef{Position: fixed.Vec{Y: fixed.Half}, Velocity: fixed.V(3, 0)}, physics.Circle(fixed.Half))
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Segment(fixed.V(-9, 0), fixed.V(9, 0)))
			terrain.Set(w, plain.NewGrid[uint8](100, 100).With(plain.Pt(40, 12), 3))
			mines.Add(w, mine{Yield: 5}, ticklite.Owner(hero))
		},
	}
}

func played(t testing.TB, config sim.Config, ticks int, inputs ...ticklite.Input) *sim.Sim {
	s := rig.New(t, config)
	rig.Steps(t, s, ticks, inputs...)
	return s
}

func saved(t testing.TB, s *sim.Sim) *save.File {
	t.Helper()
	file, err := s.Save()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func encoded(t testing.TB, file *save.File) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := file.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// records returns the three records of a save, unpacked.
func records(t testing.TB, data []byte) (parts [3][]byte) {
	r, err := archive.NewReader(bytes.NewReader(data), archive.Save)
	for i := 0; i < len(parts) && err == nil; i++ {
		_, parts[i], err = r.Next(save.MaxStateBytes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return parts
}

// packed puts records behind checksums that are right.
func packed(parts [3][]byte) []byte {
	var out bytes.Buffer
	w := archive.NewWriter(&out, archive.Save)
	for i, part := range parts {
		_ = w.Write("ITS"[i], part)
	}
	return out.Bytes()
}

var newFixture = flag.String("new-fixture", "", "write a save of the test game to this path, for a new format version")

// Every later version must open each fixture, and go on from it with the same hashes.
func TestFixtures(t *testing.T) {
	if *newFixture != "" {
		file := saved(t, played(t, game(), 14))
		file.Meta["hash at 100"] = fmt.Sprintf("%016x", played(t, game(), 100).Hash())
		if err := file.WriteFile(*newFixture); err != nil {
			t.Fatal(err)
		}
	}
	paths, _ := filepath.Glob("testdata/*.save")
	if len(paths) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, path := range paths {
		file, err := save.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		s := rig.New(t, game())
		if changes, err := s.Load(file); err != nil || len(changes) > 0 {
			t.Fatalf("%s: error %v, changes %q", path, err, changes)
		}
		if rig.Steps(t, s, 86); fmt.Sprintf("%016x", s.Hash()) != file.Meta["hash at 100"] {
			t.Errorf("%s leads to hash %016x, not %s", path, s.Hash(), file.Meta["hash at 100"])
		}
	}
}

// The fixture was written on amd64, and this test also runs on the other CPUs.
func TestTheContentDependsOnTheStateAlone(t *testing.T) {
	fixture, err := os.ReadFile("testdata/format1.save")
	if err != nil {
		t.Fatal(err)
	}
	config := game()
	config.History, config.Workers = 9, 3
	s := played(t, config, 10)
	rig.Steps(t, s, 9, ticklite.Input{Held: ticklite.Held{Buttons: 1}})
	if err := s.Rollback(10); err != nil {
		t.Fatal(err)
	}
	rig.Steps(t, s, 4)
	want := xxh3.Hash(records(t, fixture)[2])
	for _, route := range []string{"a rollback", "a load"} {
		file := saved(t, s)
		if got := xxh3.Hash(records(t, encoded(t, file))[2]); got != want {
			t.Errorf("after %s the states have other bytes than the fixture's", route)
		}
		if _, err := s.Load(file); err != nil {
			t.Fatal(err)
		}
	}
}

func TestInfoIsReadWithoutTheRest(t *testing.T) {
	s := played(t, game(), 14)
	file := saved(t, s)
	file.Meta["thumbnail"] = "\xff\x00<b>"
	in := bytes.NewReader(encoded(t, file))
	info, err := save.ReadInfo(in)
	if err != nil || info.Tick != 14 || info.Hash != s.Hash() || info.Seed != 7 || info.Meta["thumbnail"] != "\xff\x00<b>" || in.Len() < 1000 {
		t.Errorf("info %+v, error %v, %d bytes left", info, err, in.Len())
	}
	if info.Rules.Fingerprint() != rig.New(t, game()).Rules().Fingerprint() {
		t.Error("a rebuild with no change has another fingerprint")
	}
}

func TestOtherRulesAreNamed(t *testing.T) {
	before := rig.New(t, game()).Rules()
	for phrase, change := range map[string]func(*sim.Config){
		`version was "1.0" and is now "1.1"`: func(c *sim.Config) { c.Version = "1.1" },
		`rate was "120" and is now "60"`:     func(c *sim.Config) { c.Rate = 60 },
		"gravity was":                        func(c *sim.Config) { c.Physics.Gravity.X = 1 },
		"sleep was":                          func(c *sim.Config) { c.Physics.NoSleep = true },
		"physics lookback was":               func(c *sim.Config) { c.Physics.Lookback = 1 },
		"input lookback was":                 func(c *sim.Config) { c.InputLookback = 1 },
		"float fingerprint is new":           func(c *sim.Config) { c.Physics.Solver = chipmunk.Solver() },
		`"width 4, lag 1, offset 0"`:         func(c *sim.Config) { c.Systems[0].Lag = 1 },
		"command fly is new":                 func(c *sim.Config) { c.Definitions = append(c.Definitions, ticklite.DefineCommand[bool]("fly")) },
	} {
		config := game()
		change(&config)
		after := rig.New(t, config).Rules()
		if rig.Mentions(t, before.Check(after), phrase); after.Fingerprint() == before.Fingerprint() {
			t.Errorf("%s: the fingerprint is the same", phrase)
		}
	}
	local := game()
	local.Seed, local.History, local.Workers = 1, 2, 3
	slices.Reverse(local.Definitions)
	if err := before.Check(rig.New(t, local).Rules()); err != nil {
		t.Error(err)
	}
	rig.Mentions(t, save.Rules{{Name: "float fingerprint", Value: "1"}}.Check(save.Rules{{Name: "float fingerprint", Value: "2"}}), "portable solver", "fmahash")
}

func TestADamagedFileIsRefused(t *testing.T) {
	good := encoded(t, saved(t, played(t, game(), 14)))
	read := func(data []byte) error {
		_, err := save.Read(bytes.NewReader(data))
		return err
	}
	for i := 0; i < len(good); i += 1 + i/300 { // every byte at first, then a sample
		if err := read(good[:i]); !errors.Is(err, archive.ErrCut) {
			t.Fatalf("cut at byte %d: %v", i, err)
		}
		altered := slices.Clone(good)
		if altered[i] ^= 1 << (i % 8); read(altered) == nil {
			t.Fatalf("a changed bit in byte %d went unnoticed", i)
		}
	}
	newer := slices.Clone(good)
	newer[archive.HeaderSize-4]++
	rig.Mentions(t, read(newer), "format 2", "newer Shadowtick")
	rig.Mentions(t, read(append(slices.Clone(good), 0)), "bytes follow its end")
	rig.Mentions(t, read([]byte(`{"bodies": []}`)), "not a Shadowtick save")
	rig.Mentions(t, read(packed([3][]byte{make([]byte, save.MaxInfoBytes+1)})), "over the limit of 67108864 bytes")
}

func TestAFailedLoadLeavesTheSimulationAsItWas(t *testing.T) {
	parts := records(t, encoded(t, saved(t, played(t, game(), 14))))
	parts[2] = bytes.Replace(parts[2], []byte("héro"), []byte("zéro"), 1)
	forged, err := save.Read(bytes.NewReader(packed(parts)))
	if err != nil {
		t.Fatal(err)
	}
	floats := game()
	floats.Physics.Solver = chipmunk.Solver()
	s := played(t, game(), 5)
	_, err = s.Load(forged)
	rig.Mentions(t, err, "damaged", "has hash")
	_, err = s.Load(saved(t, played(t, floats, 1)))
	rig.Mentions(t, err, "chipmunk solver", "choose that solver")
	if rig.Steps(t, s, 20); s.Hash() != played(t, game(), 25).Hash() {
		t.Error("a failed load left a trace")
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	path, s := filepath.Join(t.TempDir(), "slot 1.save"), played(t, game(), 2)
	file := saved(t, s)
	if err := file.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	file.Meta["huge"] = strings.Repeat("x", save.MaxInfoBytes)
	rig.Mentions(t, file.WriteFile(path), "Meta", "limit")
	rig.Mentions(t, file.WriteFile(filepath.Join(path, "..", "no", "folder")), "folder that exists")
	rig.Mentions(t, file.WriteFile(filepath.Dir(path)), "not a regular file")
	left, _ := os.ReadDir(filepath.Dir(path))
	if back, err := save.ReadFile(path); err != nil || back.Hash != s.Hash() || len(left) != 1 {
		t.Errorf("error %v, with %d files in the folder", err, len(left))
	}
}

func TestDiffNamesTheTickTheOwnerAndTheField(t *testing.T) {
	straight := saved(t, played(t, game(), 13))
	if d := save.Diff(straight, saved(t, played(t, game(), 13))); d != nil {
		t.Errorf("equal runs give %v", d)
	}
	pressed := played(t, game(), 12)
	rig.Steps(t, pressed, 1, ticklite.Input{Held: ticklite.Held{Buttons: 2}})
	rig.Mentions(t, save.Diff(straight, saved(t, pressed)),
		"first differ at tick 13\n  held, [0].Buttons: 0 | 2\n  ticklite \"mine\" #2, entity 0v1, dug: 25 | 27\n  attributes/gold, entity 0v1, gold: 25 | 27")

	generous := game()
	generous.Systems = []harvester.System{coach(10)}
	rig.Mentions(t, save.Diff(straight, saved(t, played(t, generous, 13))),
		"first differ at tick 12\n  system \"coach\", entity 0v1, request 0: set sheet on 0v1: {\"Level\":3,", `| set sheet on 0v1: {"Level":13,`,
		"attributes/sheet, entity 0v1, sheet.Level: 3 | 13")
	rig.Mentions(t, save.Diff(saved(t, played(t, game(), 40)), saved(t, played(t, generous, 40))), "may have parted earlier")
	rig.Mentions(t, save.Diff(straight, saved(t, played(t, game(), 90))), "compares tick 13 with tick 90", "clock, Tick: 13 | 90", "physics/positions, entity 0v1, ")
}

func TestWriteJSONNeedsOnlyTheFile(t *testing.T) {
	file, err := save.ReadFile("testdata/format1.save")
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := file.WriteJSON(&out); err != nil || !json.Valid(out.Bytes()) {
		t.Fatalf("error %v in:\n%s", err, &out)
	}
	rig.Mentions(t, errors.New(out.String()), `"tick":14`,
		`{"row":0,"entity":"0v1","value":{"Level":3,"Title":"héro","Path":[[1,2]]}}`,
		`{"row":0,"entity":"0v1","id":2,"value":{"Yield":5,"dug":25}}`,
		`"attributes/terrain":{"width":100,"height":100,"cells":[[40,12,3]]}`, `{"source":"0v1","request":"set sheet on 0v1`)
}

// FuzzRead works behind the checksums, which would stop nearly every change.
func FuzzRead(f *testing.F) {
	good := saved(f, played(f, game(), 6))
	parts := records(f, encoded(f, good))
	f.Add(parts[0], parts[1], parts[2])
	f.Fuzz(func(t *testing.T, info, schema, states []byte) {
		_, _ = save.Read(bytes.NewReader(info))
		file, err := save.Read(bytes.NewReader(packed([3][]byte{info, schema, states})))
		if err != nil {
			return
		}
		_ = file.WriteJSON(io.Discard)
		_ = save.Diff(file, good)
		s := rig.New(t, game())
		before := s.Hash()
		if _, err := s.Load(file); err != nil && s.Hash() != before {
			t.Errorf("a load that failed with %v changed the state", err)
		}
	})
}
