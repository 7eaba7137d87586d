package scene_test

import (
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	health  = attributes.Define[fixed.Q32]("health")
	burning = ticklite.Define[Burn]("burn")
)

type Burn struct {
	Target entity.ID
	Damage fixed.Q32
}

func (b *Burn) Apply(w *ticklite.Writer) { attributes.Add(w, health, b.Target, -b.Damage) }

func Example() {
	registry := scene.Registry{scene.Attribute(health), scene.Ticklite(burning)}
	level, err := scene.Parse("level.json", []byte(`{"bodies": [{
		"name": "orc",
		"shapes": [{"kind": "circle", "radius": 0.5}],
		"attributes": {"health": 100},
		"ticklites": [{"kind": "burn", "fields": {"target": "self", "damage": 2.5}, "for": 3}]
	}]}`), registry)
	if err != nil {
		log.Fatal(err)
	}
	s, err := sim.New(level.Config())
	for i := 0; i < 10 && err == nil; i++ {
		err = s.Step()
	}
	if err != nil {
		log.Fatal(err)
	}
	view, _ := s.Pin()
	for id, left := range health.All(view) {
		fmt.Println(scene.Label(view, id), left)
	}
	view.Release()
	_ = s.Close()
	// Output: orc 92.5
}

func ExampleParse_mistakes() {
	_, err := scene.Parse("level.json", []byte(`{
  "gravty": [0, -10],
  "bodies": [{"shapes": [{"kind": "circle", "radius": 1, "restitution": 2}]}]
}`), nil)
	fmt.Println(err)
	// Output:
	// level.json:2:3: gravty: unknown key "gravty": did you mean "gravity"?
	// level.json:3:58: bodies[0].shapes[0].restitution: 2 is out of range: use 0 to 1
}
