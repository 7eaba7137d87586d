package tables_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

type weapon struct {
	Name      tables.Key[weapon]
	Damage    fixed.Q32
	ClipSize  int32
	Automatic bool
	Ammo      tables.Key[round]
	Muzzle    fixed.Vec
	Upgrades  plain.List[tables.Key[weapon]]
	Blurb     string
}

type round struct {
	Name    tables.Key[round]
	Speed   fixed.Q32
	Pierces uint8
}

var (
	weapons = tables.Define[weapon]("weapons")
	ammo    = tables.Define[round]("ammo")
)

func configOf(data sim.Definition) sim.Config { return sim.Config{Definitions: []sim.Definition{data}} }

func armoury(t *testing.T) sim.Definition {
	t.Helper()
	data, err := tables.Load(os.DirFS("testdata"), weapons, ammo)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRowsAreExactAndInFileOrder(t *testing.T) {
	v := rig.Pin(t, rig.New(t, configOf(armoury(t))))
	const want = `[{pistol 12.5 8 false light (0.25, 0) [rifle épée] Small, and "quiet"} ` +
		"{rifle 30.125 1200 true heavy (0.75, -0.1) [] Two\nlines} {épée 7 0 false  (0, 0) [] No reloading}]"
	if got := fmt.Sprint(slices.Collect(weapons.All(v))); got != want {
		t.Errorf("got %s", got)
	}
	if got := ammo.Get(v, weapons.At(v, 1).Ammo); got != (round{"heavy", fixed.Int(820), 2}) {
		t.Errorf("the link gave %v", got)
	}
	if weapons.Len(v) != 3 || !ammo.Has(v, "light") || ammo.Has(v, "") || ammo.Get(v, "Light") != (round{}) {
		t.Error("Len, Has or Get of no row is wrong")
	}
}

func TestATickliteReadsWithoutAllocating(t *testing.T) {
	var allocations float64
	var sum fixed.Q32
	rig.Steps(t, rig.New(t, rig.Script{Calculate: func(v *ticklite.View) {
		allocations = testing.AllocsPerRun(9, func() {
			for w := range weapons.All(v) {
				if ammo.Has(v, w.Ammo) {
					sum += ammo.Get(v, w.Ammo).Speed + weapons.At(v, weapons.Len(v)-1).Damage
				}
			}
		})
	}}.With(configOf(armoury(t)))), 1)
	if allocations != 0 || sum != fixed.Int(11345) {
		t.Errorf("%v allocations, and a sum of %v", allocations, sum)
	}
}

func TestAKeyInASaveMeansTheSameRowAfterAnEdit(t *testing.T) {
	wanted := attributes.DefineGlobal[tables.Key[Item]]("wanted")
	config := func(rows string) sim.Config {
		data, err := tables.Load(folder("items.csv", "name,price\n"+rows), Items)
		if err != nil {
			t.Fatal(err)
		}
		return sim.Config{Definitions: []sim.Definition{data, wanted}, Setup: func(w *ticklite.Writer) { wanted.Set(w, Items.At(w, 1).Name) }}
	}
	file, err := rig.New(t, config("axe,30\ntail,1\n")).Save()
	if err != nil {
		t.Fatal(err)
	}
	later := rig.New(t, config("gem,99\naxe,30\nbow,5\ntail,2\n"))
	if changes, err := later.Load(file); err != nil || len(changes) != 1 || !strings.HasPrefix(changes[0], "table items was") {
		t.Fatal(changes, err)
	}
	if v := rig.Pin(t, later); Items.Get(v, wanted.Get(v)) != (Item{"tail", 2}) {
		t.Errorf("got %v", Items.Get(v, wanted.Get(v)))
	}
}

func TestATableMustBeListedOnce(t *testing.T) {
	v := rig.Pin(t, rig.New(t, sim.Config{}))
	rig.Mentions(t, rig.Panic(func() { ammo.Len(v) }), `table "ammo"`, "pass it to tables.Load, and add the result to Config.Definitions")
	_, err := sim.New(sim.Config{Definitions: []sim.Definition{armoury(t), armoury(t)}})
	rig.Mentions(t, err, `table "ammo" is loaded twice`)
}
