package save_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The next version of the game.

type newStats struct {
	Mana fixed.Q32
	Name string
	Rank int64
}

type quarry struct {
	dug  int64
	Open bool
}

var (
	newSheet   = attributes.Define[newStats]("sheet", attributes.Lookback(30))
	coins      = attributes.Define[int64]("coins")
	newTerrain = attributes.DefineGlobal[plain.Grid[int16]]("terrain")
	scouted    = attributes.DefineGlobal[int64]("scouted")
	quarries   = ticklite.Define[quarry]("quarry")
)

func (q *quarry) Calculate(v *ticklite.View) { q.dug += newSheet.At(v, hero, v.Tick()-30).Rank }
func (q *quarry) Apply(w *ticklite.Writer)   { coins.Set(w, w.Owner(), q.dug) }

func sequel() sim.Config {
	config := game()
	config.Version, config.Setup = "2.0", nil
	config.Definitions = []sim.Definition{newSheet, coins, newTerrain, scouted, quarries}
	config.Renames = map[string]string{"gold": "coins", "mine": "quarry", "sheet.Level": "Rank", "sheet.Title": "sheet.Name"}
	config.Systems = []harvester.System{{Name: "scout", Width: 10, Run: func(_ context.Context, w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) {
			for tick := range w.Ticks() {
				attributes.AddGlobal(b, scouted, int64(ticklite.HeldAt(w, 0, tick).Buttons))
			}
		})
	}}}
	return config
}

func TestALaterVersionLoadsAnOldSave(t *testing.T) {
	s := rig.New(t, sequel())
	changes, err := s.Load(saved(t, played(t, game(), 14)))
	if err != nil {
		t.Fatal(err)
	}
	rig.Mentions(t, fmt.Errorf("%s", strings.Join(changes, "\n")),
		"attribute gold is now coins", "ticklite mine is now quarry", "attribute scouted is new", "system coach is gone", "system scout is new",
		`version was "1.0"`, "sheet.Level is now Rank", "sheet.Path is gone", "sheet.Mana is new", "mine.Yield is gone", "gold changed from int32 to int64")
	view := rig.Pin(t, s)
	if got := newSheet.Get(view, hero); got != (newStats{Name: "héro", Rank: 3}) || coins.Get(view, hero) != 25 || newTerrain.Get(view).At(plain.Pt(40, 12)) != 3 {
		t.Errorf("the hero is %+v with %d coins", got, coins.Get(view, hero))
	}

	// The longer lookback reaches behind the save, and a save of that must too.
	pressed := ticklite.Input{Held: ticklite.Held{Buttons: 1}}
	rig.Steps(t, s, 3, pressed)
	again, err := save.Read(bytes.NewReader(encoded(t, saved(t, s))))
	if err != nil {
		t.Fatal(err)
	}
	want := rig.Steps(t, s, 33, pressed)
	if view = rig.Pin(t, s); coins.Get(view, hero) <= 25 || scouted.Get(view) != 20 {
		t.Errorf("at tick 50 there are %d coins, and the scout has seen %d ticks", coins.Get(view, hero), scouted.Get(view))
	}
	if changes, err = s.Load(again); err != nil || len(changes) > 0 || !slices.Equal(rig.Steps(t, s, 33, pressed), want) {
		t.Errorf("the migrated state does not resume: error %v, changes %q", err, changes)
	}
}

func TestASystemWithAnotherCadenceStartsAfresh(t *testing.T) {
	config := game()
	config.Systems[0].Width, config.Systems[0].Offset = 6, 1
	s := rig.New(t, config)
	if _, err := s.Load(saved(t, played(t, game(), 14))); err != nil {
		t.Fatal(err)
	}
	var trained []cadence.Tick
	for level := int16(3); s.Tick() < 40; {
		if rig.Steps(t, s, 1); sheet.Get(rig.Pin(t, s), hero).Level > level {
			trained, level = append(trained, s.Tick()), level+1
		}
	}
	if want := []cadence.Tick{31, 37}; !slices.Equal(trained, want) {
		t.Errorf("blocks came at %v, want %v", trained, want)
	}
}

func TestAChangeThatWouldLoseValuesIsRefused(t *testing.T) {
	file := saved(t, played(t, game(), 100))
	for phrase, d := range map[string]sim.Definition{
		"gold holds 1":                       attributes.Define[int8]("gold"),
		"gold was int32 and is now q32":      attributes.Define[fixed.Q32]("gold"),
		"between a global and a value":       attributes.DefineGlobal[int32]("gold"),
		`sheet.Level cannot be renamed to "`: attributes.Define[struct{ Title string }]("sheet"),
	} {
		_, _, err := sim.Open(sim.Config{Definitions: []sim.Definition{d}, Renames: map[string]string{"sheet.Level": "Rnak"}}, file)
		rig.Mentions(t, err, "cannot load the save", phrase)
	}
}

func Example() {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	s, err := sim.New(game())
	check(err)
	defer s.Close()
	check(s.Step())

	file, err := s.Save()
	check(err)
	var disk bytes.Buffer
	check(file.Write(&disk)) // or file.WriteFile(path)

	file, err = save.Read(&disk)
	check(err)
	resumed, _, err := sim.Open(game(), file)
	check(err)
	defer resumed.Close()
	fmt.Println(resumed.Tick(), resumed.Hash() == s.Hash())
	// Output: 1 true
}
