package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
)

func TestAFileStartsStockTicklites(t *testing.T) {
	s, err := scene.Parse("range.json", []byte(`{
		"bodies": [
			{"name": "shot", "velocity": [120, 0], "shapes": [{"kind": "circle", "radius": 0.1, "sensor": true}],
			 "ticklites": [{"kind": "stock.projectile", "fields": {"damage": {"amount": 30}}, "for": 60}]},
			{"name": "barrel", "position": [5, 0], "shapes": [{"kind": "circle", "radius": 0.5}],
			 "attributes": {"stock.health": 20, "stock.shield": 10},
			 "ticklites": [{"kind": "stock.wait", "fields": {"tag": "stock/dead", "then": {"event": "burst", "despawn": true}}}]}
		]}`), scene.Stock())
	if err != nil {
		t.Fatal(err)
	}
	game, err := sim.New(s.Config())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for range 10 {
		if err := game.Step(); err != nil {
			t.Fatal(err)
		}
		v, err := game.Pin()
		if err != nil {
			t.Fatal(err)
		}
		for e := range stock.Events(v) {
			got = append(got, fmt.Sprint(v.Tick(), " ", e.Name))
		}
		v.Release()
	}
	if want := []string{"5 stock.hit", "5 stock.damaged", "5 stock.died", "6 burst"}; !slices.Equal(got, want) {
		t.Errorf("events are %q, want %q", got, want)
	}
	if err := game.Close(); err != nil {
		t.Error(err)
	}
}

func TestAValueThatItsTypeRefusesIsFoundOnLoading(t *testing.T) {
	_, err := scene.Parse("range.json", []byte(`{"define": {"attributes": {"speed": "number"}}, "entities": [{"ticklites": [
		{"kind": "stock.modifier", "fields": {"attribute": "sped"}},
		{"kind": "stock.modifier", "fields": {"attribute": "speed"}},
		{"kind": "stock.wait"}]}],
		"ticklites": [{"kind": "stock.burn"}]}`), scene.Stock())
	rig.Mentions(t, err, `ticklites[0]: there is no attribute "sped"`, "set Wait.Tag", "list it under an entity")
	if strings.Count(err.Error(), "\n") != 2 {
		t.Errorf("want three problems: %v", err)
	}
}
