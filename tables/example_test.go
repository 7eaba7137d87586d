package tables_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/tables"
)

type Monster struct {
	Name   tables.Key[Monster]
	Health fixed.Q32
	Drops  tables.Key[Item]
}

type Item struct {
	Name  tables.Key[Item]
	Price int32
}

var (
	Monsters = tables.Define[Monster]("monsters")
	Items    = tables.Define[Item]("items")
)

func Example() {
	data, err := tables.Load(fstest.MapFS{ // or os.DirFS, or an embed.FS
		"monsters.csv": {Data: []byte("Name;Health;Drops\norc;12,5;axe\nrat;2;tail\n")},
		"items.json":   {Data: []byte(`{"axe": {"price": 30}, "tail": {"price": 1}}`)},
	}, Monsters, Items)
	if err != nil {
		log.Fatal(err)
	}
	game, err := sim.New(sim.Config{Definitions: []sim.Definition{data}})
	if err != nil {
		log.Fatal(err)
	}
	view, _ := game.Pin()
	for m := range Monsters.All(view) {
		fmt.Println(m.Name, m.Health, Items.Get(view, m.Drops).Price)
	}
	view.Release()
	_ = game.Close()
	// Output:
	// orc 12.5 30
	// rat 2 1
}

func ExampleLoad_mistakes() {
	_, err := tables.Load(fstest.MapFS{
		"monsters.csv": {Data: []byte("name,health,drops\norc,12.5,ax\nrat,2 hp,tail\n")},
		"items.csv":    {Data: []byte("name,price\naxe,30\ntail,0.5\n")},
	}, Monsters, Items)
	fmt.Println(err)
	// Output:
	// monsters.csv: row 2, column C (drops): table "items" has no row "ax": did you mean "axe"?
	// monsters.csv: row 3, column B (health): "2 hp" is not a number: write one such as 12 or -0.5, with no unit
	// items.csv: row 3, column B (price): found 0.5: use a whole number from -2147483648 to 2147483647
}
