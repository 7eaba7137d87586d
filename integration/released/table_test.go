package released_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/tables"
)

type weapon struct {
	Name      tables.Key[weapon]
	Damage    fixed.Q32
	Spread    fixed.Q16
	ClipSize  int32
	Automatic bool
	Label     string
	Ammo      tables.Key[round]
	Muzzle    fixed.Vec
	Scope     struct{ Zoom uint8 }
	Burst     [2]int16
	Upgrades  plain.List[tables.Key[weapon]]
}

type round struct {
	Name  tables.Key[round]
	Speed int64
	Path  plain.List[fixed.Vec]
}

type rank struct {
	Name tables.Key[rank]
	Pay  uint16
}

var (
	weapons = tables.Define[weapon]("weapons")
	ammo    = tables.Define[round]("ammo")
	ranks   = tables.Define[rank]("ranks")
)

func sameItems[T comparable](a, b plain.List[T]) bool {
	return slices.Equal(slices.Collect(a.Values()), slices.Collect(b.Values()))
}

func TestReleasedTablesHaveTheirRows(t *testing.T) {
	wantWeapons := []weapon{
		{
			Name: "pistol", Damage: 25 * fixed.Half, Spread: 9830, ClipSize: 8, Label: `The "Judge", mk 2`, Ammo: "light",
			Muzzle: fixed.Vec{X: fixed.Half, Y: -1288490189}, Burst: [2]int16{1, 2}, Upgrades: plain.ListOf[tables.Key[weapon]]("rifle", "cannon"),
		},
		{
			Name: "rifle", Damage: fixed.Int(30), Spread: 1 << 14, ClipSize: 1200, Automatic: true, Label: "two\nlines", Ammo: "heavy",
			Muzzle: fixed.V(1, 0), Scope: struct{ Zoom uint8 }{4}, Burst: [2]int16{3, 0}, Upgrades: plain.ListOf[tables.Key[weapon]]("cannon"),
		},
		{Name: "cannon", Damage: 2469 * fixed.Half, ClipSize: 1, Automatic: true, Label: "Kanone é"},
	}
	wantAmmo := []round{{Name: "light", Speed: 300}, {Name: "heavy", Speed: 820, Path: plain.ListOf(fixed.V(0, 1), fixed.V(2, 3))}}
	for fixture, name := range map[string]string{
		"weapons.csv": "weapons.csv", "weapons.semicolons.csv": "weapons.csv", "weapons.utf16.txt": "weapons.txt", "weapons.json": "weapons.jsonc",
	} {
		files := fstest.MapFS{name: {Data: frozen.Read(t, "v1/"+fixture)}, "ammo.json": {Data: frozen.Read(t, "v1/ammo.json")}}
		data, err := tables.Load(files, weapons, ammo)
		if err != nil {
			t.Fatalf("%s: %v", fixture, err)
		}
		v := rig.Pin(t, rig.New(t, sim.Config{Definitions: []sim.Definition{data}}))
		diff := cmp.Diff(wantWeapons, slices.Collect(weapons.All(v)), cmp.Comparer(sameItems[tables.Key[weapon]])) +
			cmp.Diff(wantAmmo, slices.Collect(ammo.All(v)), cmp.Comparer(sameItems[fixed.Vec]))
		if diff != "" {
			t.Errorf("%s: %s%s", fixture, diff, frozen.Advice)
		}
	}
}
