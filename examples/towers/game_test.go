package main

import (
	"testing"

	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wholeGame(t *testing.T) sim.Config {
	t.Helper()
	game, err := newGame()
	must(t, err)
	return game
}

// oneWave is the game with four runners at the west gate in place of the
// director, whose choices differ from run to run.
func oneWave(t *testing.T) sim.Config {
	game := wholeGame(t)
	game.Systems = nil
	game.Setup = func(w *ticklite.Writer) {
		setup(w)
		launch(w, waveKinds.Get(w, "scouts"), gates[0])
	}
	return game
}

func start(t *testing.T, game sim.Config) *sim.Sim {
	t.Helper()
	s, err := sim.New(game)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// after gives seat 0's orders in the first of some steps, and returns the last state.
func after(t *testing.T, s *sim.Sim, ticks int, orders ...ticklite.Order) *shadow.View {
	t.Helper()
	for range ticks {
		must(t, s.StepWait(t.Context(), ticklite.Input{Orders: orders}))
		orders = nil
	}
	v, err := s.Pin()
	must(t, err)
	t.Cleanup(v.Release)
	return v
}

func TestCreepsTakeLives(t *testing.T) {
	v := after(t, start(t, oneWave(t)), 120)
	if lives.Get(v) != startLives-4 || kills.Get(v) != 0 {
		t.Errorf("lives %d and kills %d, want all four runners through", lives.Get(v), kills.Get(v))
	}
}

func TestTowersKillCreeps(t *testing.T) {
	var orders []ticklite.Order
	for x := int32(100); x < 130; x += 10 {
		orders = append(orders, build.Order(plan{"arrow", plain.Point{X: x, Y: 129}}))
	}
	v := after(t, start(t, oneWave(t)), 120, orders...)
	if lives.Get(v) != startLives || kills.Get(v) != 4 {
		t.Errorf("lives %d and kills %d, want all four runners dead", lives.Get(v), kills.Get(v))
	}
	want := startGold - 3*towerKinds.Get(v, "arrow").Cost + 4*creepKinds.Get(v, "runner").Bounty
	if got := gold.Get(v)[0]; got != want {
		t.Errorf("gold %d, want %d", got, want)
	}
}

func TestWallChangesPath(t *testing.T) {
	s := start(t, oneWave(t))
	cell := plain.Point{X: 110, Y: 128}
	expect := func(when string, v *shadow.View, want int) {
		t.Helper()
		if got := len(route(flow.Get(v), gates[0])); got != want {
			t.Errorf("%s: the route has %d cells, want %d", when, got, want)
		}
	}
	expect("at first", after(t, s, flowTicks+1), 36)
	expect("during the search", after(t, s, flowTicks, build.Order(plan{"wall", cell})), 36)
	expect("round the wall", after(t, s, 1), 38)
	expect("after the sale", after(t, s, flowTicks+1, sell.Order(cell)), 36)
}

func TestBadOrdersAreIgnored(t *testing.T) {
	v := after(t, start(t, oneWave(t)), 1,
		build.Order(plan{"cannon", plain.Point{X: 1}}),
		build.Order(plan{"cannon", plain.Point{X: 1}}), // taken
		build.Order(plan{"cannon", plain.Point{X: -1}}),
		build.Order(plan{"cannon", keep}),
		build.Order(plan{"laser", plain.Point{X: 2}}),
		build.Order(plan{"cannon", plain.Point{X: 3}}),
		build.Order(plan{"cannon", plain.Point{X: 4}}), // too dear by now
		sell.Order(plain.Point{X: 5}),
		sell.Order(plain.Point{X: side}))
	built := 0
	for range towers.All(v) {
		built++
	}
	if want := startGold - 2*towerKinds.Get(v, "cannon").Cost; built != 2 || gold.Get(v)[0] != want {
		t.Errorf("%d towers and %d gold, want 2 and %d", built, gold.Get(v)[0], want)
	}
}
