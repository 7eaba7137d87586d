package tables_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/tables"
)

func FuzzEveryProblemNamesItsFile(f *testing.F) {
	f.Add("sep=;\nname;damage;clip size;automatic;ammo;muzzle x;muzzle y;upgrades;blurb\na;1,5;1.200;no;;5%;1 000;a|a;\"x\ny\"\n", false)
	f.Add(`{"a": {"damage": 1.5, "clip size": 1e2, "muzzle": [0, 1], "upgrades": ["a"]}}`, true)
	named := regexp.MustCompile(`^weapons\.(csv|json):`)
	f.Fuzz(func(t *testing.T, text string, json bool) {
		name := "weapons.csv"
		if json {
			name = "weapons.json"
		}
		if _, err := tables.Load(folder(name, text), weapons); err != nil {
			for line := range strings.Lines(err.Error()) {
				if !named.MatchString(line) {
					t.Errorf("got %q", line)
				}
			}
		}
	})
}
