package tables_test

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

// folder takes names and contents in turn.
func folder(files ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		all[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return all
}

func sample(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func fingerprint(t *testing.T, name, text string) uint64 {
	t.Helper()
	data, err := tables.Load(folder(name, text, "ammo.json", sample(t, "ammo.json")), weapons, ammo)
	if err != nil {
		t.Errorf("%q: %v", text, err)
		return 0
	}
	return rig.New(t, configOf(data)).Rules().Fingerprint()
}

func TestFilesAsPeopleSaveThemGiveTheSameRules(t *testing.T) {
	clean := sample(t, "weapons.csv")
	want := fingerprint(t, "weapons.csv", clean)
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	crlf, german := swap("\n", "\r\n"), swap(", ", ", ", ",", ";", ".", ",", "true", "WAHR", "1200", "1.200")
	tabs := swap(", ", ", ", ",", "\t")
	for form, text := range map[string]string{
		"mark": "\ufeff" + clean, "crlf": crlf, "cr": swap("\n", "\r"), "no last newline": strings.TrimSpace(clean),
		"utf-16": utf16(unicode.LittleEndian, unicode.UseBOM, tabs), "unmarked le": utf16(unicode.LittleEndian, unicode.IgnoreBOM, crlf),
		"unmarked be": utf16(unicode.BigEndian, unicode.IgnoreBOM, clean), "german": german, "sep line": "\ufeffsep=;\r\n" + german,
		"semicolons with points": swap(", ", ", ", ",", ";"), "tabs with commas": strings.ReplaceAll(tabs, ".", ","),
		"headers":       swap("name,damage,clip size", " NAME , Damage,\"Clip\n_Size\"", "muzzle x", "Muzzle.X"),
		"blank rows":    "\n,,\n" + swap("\nrifle", "\n\n,,,,,,,,\n \nrifle") + "\n\n",
		"title":         "The \"big\" list; of weapons,,\nDamage\n\n" + clean,
		"empty columns": swap("blurb\n", "blurb,,\n", "\"\n", "\",,\n"),
		"notes":         swap("blurb\n", "blurb,#why\n# \"melee\" is last\n,,,,,,,,,check\n", "reloading", "reloading,5\" long"),
		"spaces":        swap(",12.5,", " ,\u00a012.5 , ", `,"Two`, `, "Two`),
		"numbers":       swap("1200", `"1,200"`, "0.25", "25%", "-0.1", "\u22121E-1", ",8,", ",8.0,", ",0,0,", ",,,"),
	} {
		if fingerprint(t, "Weapons.CSV", text) != want {
			t.Errorf("%s changed the fingerprint", form)
		}
	}
	if fingerprint(t, "weapons.json", `{ // by key
		"pistol": {"damage": 12.5, "clip_size": 8.0, "ammo": "light", "muzzle": [0.25, 0], "upgrades": ["rifle", "épée"], "blurb": "Small, and \"quiet\""},
		"rifle": {"damage": 30.125, "ClipSize": 1200, "automatic": true, "ammo": "heavy", "muzzle": [0.75, -0.1], "blurb": "Two\nlines"},
		"épée": {"name": "épée", "damage": 7, "ammo": null, "blurb": "No reloading"},
	}`) != want {
		t.Error("JSON changed the fingerprint")
	}
	for _, text := range []string{swap("12.5", "12.500000001"), swap("true", "false"), swap("heavy", "light"), swap("Two", "two"), swap("rifle|épée", "épée|rifle")} {
		if fingerprint(t, "weapons.csv", text) == want {
			t.Errorf("a changed cell left the fingerprint: %s", text)
		}
	}
}

func TestRenamingARowListsEveryBrokenLink(t *testing.T) {
	type shop struct {
		Name  tables.Key[shop]
		Stock plain.List[struct{ Item tables.Key[Item] }]
	}
	const n = 150
	monsters, shops, want := "name,health,drops\n", "[\n", [2]string{}
	for i := range n {
		monsters += fmt.Sprintf("m%d,1,axe\nn%[1]d,1,tail\n", i)
		shops += fmt.Sprintf("{\"name\": \"s%d\", \"stock\": [{\"item\": \"tail\"},\n{\"item\": \"axe\"}]},\n", i)
		const cause = `table "items" has no row "axe": did you mean "axes"?` + "\n"
		want[0] += fmt.Sprintf("monsters.csv: row %d, column C (drops): %s", 2+2*i, cause)
		want[1] += fmt.Sprintf("shops.json:%d:2: [%d].stock[1].item: %s", 3+2*i, i, cause)
	}
	_, err := tables.Load(folder("monsters.csv", monsters, "shops.json", shops+"]", "items.csv", "name,price\naxes,1\ntail,2"),
		Monsters, tables.Define[shop]("shops"), Items)
	if got := fmt.Sprintln(err); got != want[0]+want[1] {
		t.Errorf("got %d lines, starting %.400s", strings.Count(got, "\n"), got)
	}
}

func TestADoubtfulFileGivesPlaceAndCause(t *testing.T) {
	const commas, semicolons = "name,speed,pierces\n", "name;speed;pierces\n"
	for _, c := range []struct{ text, want string }{
		{semicolons + "a;1,234;0\nb;1.5;0", `row 2, column B (speed): "1,234" is ambiguous, since its ',' may mark decimals or thousands, and row 3, column B (speed) has "1.5"`},
		{semicolons + "a;1.5;1,000", `row 2, column C (pierces): "1,000" is ambiguous`},
		{semicolons + "a;1.234;0", `row 2, column B (speed): "1.234" is ambiguous`},
		{commas + "a,1,1.000", `row 2, column C (pierces): "1.000" is ambiguous`},
		{"name\tspeed\tpierces\na\t1,234\t0", `row 2, column B (speed): "1,234" is ambiguous`},
		{"sep=;\n" + semicolons + "a;1,5;0\nb;2.5;0", `row 3, column B (speed): "2.5" and "1,5" in row 2, column B (speed) disagree`},
		{commas + "a,1,5,0", `row 2, column D: "0" has no header`},
		{commas + "\n\ncaf\xe9,1,0", `row 4, column A (name): "caf\xe9" is in a legacy encoding`},
		{"PK\x03\x04\x00", "this is not UTF-8 or UTF-16 text, and may be a workbook"},
		{"name,speed,pierces, Speed\n", "row 1, column D (Speed): the header is a duplicate of that in row 1, column B"},
		{"name,speed,pierces,mass\n", `row 1, column D (mass): unknown column "mass": remove it`},
		{"name,speed\n", `row 1: the column "Pierces" is missing`},
		{"a,1,0\n", "no header was found"},
		{"a,1,0\n" + commas, "row 1: this looks like data"},
		{commas + "a,1,0\nTotal,1,0", "row 3, column A (name): this looks like a row of totals"},
		{commas + "a,1,0\nExported today", `row 3, column A (name): "Exported today" is alone`},
		{commas + "a,\"1,0\nb,2,0", "row 2, column B (speed): a quotation mark is not closed"},
		{commas + "a,\"1\n\",0\na,2,0", `row 3, column A (name): an earlier row has the key "a"`},
		{commas + "#REF!,1,0\nb,1,0", "row 2, column A (name): #REF! is a spreadsheet's error value"},
		{commas + "#1 note,#N/A,0\n#¿NOMBRE?,1,0", "row 3, column A (name): #¿NOMBRE? is a spreadsheet's error value"},
		{commas + "a,#DIV/0!,0", "row 2, column B (speed): #DIV/0! is a spreadsheet's error value"},
		{commas + ",1,0", "row 2, column A (name): the row has no key"},
		{commas + "a,1,256", "row 2, column C (pierces): found 256: use a whole number from 0 to 255"},
		{commas + "a,1,-1", "row 2, column C (pierces): found -1"},
		{commas + "a,3e9,0", "row 2, column B (speed): 3e9 is out of range"},
	} {
		_, err := tables.Load(folder("ammo.csv", c.text), ammo)
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "ammo.csv: "+c.want) || strings.Contains(got, "\n") {
			t.Errorf("%q gave %s", c.text, got)
		}
	}
}

func TestMistakesInDefinitionsAndFolders(t *testing.T) {
	type keyless struct{ Name string }
	type haunted struct {
		Name  tables.Key[haunted]
		Ghost entity.ID
	}
	type route struct {
		Name tables.Key[route]
		Path plain.List[fixed.Vec]
	}
	_, err := tables.Load(
		folder("a.csv", "", "b.csv", "", "c.csv", "name,path", "ammo.csv", "", "ammo.json", "", "monsters.json", `[{"name": "a", "drops": "axe", "helth": 1}]`),
		tables.Define[keyless]("a"), tables.Define[haunted]("b"), tables.Define[route]("c"), tables.Define[round]("d"), ammo, Monsters)
	rig.Mentions(t, err, "first field is a tables.Key[keyless]", "haunted.Ghost is an entity.ID", "write this table in JSON", "there is no file d.csv",
		"both ammo.csv and ammo.json", "give each its own type", "no table has such rows", `did you mean "Health"?`)
}

func TestTheLimitOfRows(t *testing.T) {
	type word struct{ Name tables.Key[word] }
	text := []byte("name\n")
	for i := range tables.MaxRows + 5 {
		text = fmt.Appendf(text, "%d\n", i)
	}
	_, err := tables.Load(folder("words.csv", string(text)), tables.Define[word]("words"))
	rig.Mentions(t, err, "row 65538", "limit of 65536 rows")
}

type wave struct {
	Name       tables.Key[wave]
	Count, Gap int32
}

func (w *wave) Check() error {
	if w.Gap < 1 {
		return errors.New("the gap must be at least 1")
	}
	w.Gap /= w.Count // a change here must not reach the table
	return nil
}

type sited struct{ Name tables.Key[sited] }

func (sited) Check(ticklite.Site) error { return nil }

func TestLoadCallsEachRowsCheck(t *testing.T) {
	waves := tables.Define[wave]("waves")
	for _, test := range []struct {
		file, text string
		want       []string
	}{
		{"waves.csv", "name,count,gap\na,1,0\nb,1,x\nc,0,1\nd,1,1\ne,1,\n", []string{
			"waves.csv: row 2: the gap must", "row 3, column C", "row 4: its Check panicked: runtime error: integer divide by zero (load_test.go:", "row 6: the gap must"}},
		{"waves.csv", "name,count\na,1\n", []string{"Gap"}},
		{"waves.json", "{\n\"a\": {\"count\": 1},\n\"b\": {\"gap\": \"x\"}}", []string{"a: the gap must", "a number is needed"}},
	} {
		_, err := tables.Load(folder(test.file, test.text), waves)
		if rig.Mentions(t, err, append(test.want, test.file)...); strings.Count(err.Error(), "\n")+1 != len(test.want) {
			t.Errorf("want %d problems:\n%v", len(test.want), err)
		}
	}
	data, err := tables.Load(folder("waves.csv", "name,count,gap\na,2,8\n"), waves)
	if err != nil {
		t.Fatal(err)
	}
	if got := waves.Get(rig.Pin(t, rig.New(t, configOf(data))), "a"); got.Gap != 8 {
		t.Errorf("got %v", got)
	}
	_, err = tables.Load(folder("sited.json", "[]"), tables.Define[sited]("sited"))
	rig.Mentions(t, err, "give it a Check() error")
}

var (
	//go:embed testdata/ammo.json
	oneFolder embed.FS
	//go:embed testdata/ammo.json load.go
	folderAndFile embed.FS
)

func TestAnEmbeddedFolderNeedsNoSub(t *testing.T) {
	if _, err := tables.Load(oneFolder, ammo); err != nil {
		t.Error(err)
	}
	if _, err := tables.Load(oneFolder, tables.Define[round]("testdata/ammo")); err != nil {
		t.Error(err)
	}
	_, err := tables.Load(oneFolder, Items)
	rig.Mentions(t, err, "no file testdata/items.csv")
	_, err = tables.Load(folderAndFile, ammo)
	rig.Mentions(t, err, "fs.Sub")
	_, err = tables.Load(folder("old/ammo.json", sample(t, "ammo.json")), ammo)
	rig.Mentions(t, err, "fs.Sub")
}
