package abi

import (
	"errors"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestEveryStockRuleIsAsFromGo(t *testing.T) {
	start := func(kind string, owner entity.ID, timing Timing, json string) func(Writer) error {
		return func(h Writer) error { return StartJSON(h, "stock."+kind, owner, &timing, json, nil) }
	}
	crate, ball, wet := ticklite.Owner(yardCrate), ticklite.Owner(yardBall), stock.Action{Tag: yardWet}
	shot := stock.Projectile{Damage: stock.Damage{Amount: fixed.Int(5), Source: yardHero}, Radius: fixed.One / 4}
	sameAsGo(t, []twinWrite{
		{"timer", func(w access.Writer) { stock.Timers.Add(w, stock.Timer{Then: wet}, crate, stock.After(3)) },
			start("timer", yardCrate, Timing{Offset: 2}, `{"then": {"tag": {"name": "state/wet"}}}`)},
		{"repeat", func(w access.Writer) {
			stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "ping"}, Times: 2}, ticklite.Every(2))
		}, start("repeat", 0, Timing{Every: 2}, `{"do": {"event": "ping"}, "times": 2}`)},
		{"wait", func(w access.Writer) {
			stock.Waits.Add(w, stock.Wait{Tag: yardWet, Watch: yardBall, Then: stock.Action{Despawn: true}}, crate)
		}, start("wait", yardCrate, Timing{}, `{"tag": {"name": "state/wet"}, "watch": "1v1", "then": {"despawn": true}}`)},
		{"push", func(w access.Writer) { stock.Pushes.Add(w, stock.Push{Impulse: fixed.V(0, 9), Portions: 3}, ball) },
			start("push", yardBall, Timing{}, `{"impulse": [0, 9], "portions": 3}`)},
		{"burn", func(w access.Writer) {
			stock.Burns.Add(w, stock.Burn{Amount: fixed.One}, crate, ticklite.Every(2), ticklite.For(5))
		}, start("burn", yardCrate, Timing{Every: 2, Lifetime: 5}, `{"amount": 1}`)},
		{"regeneration", func(w access.Writer) {
			stock.Regenerations.Add(w, stock.Regeneration{Amount: fixed.One, Limit: fixed.Int(12)}, crate)
		}, start("regeneration", yardCrate, Timing{}, `{"amount": 1, "limit": 12}`)},
		{"modifier", func(w access.Writer) {
			stock.Modifiers.Add(w, stock.Modifier{Attribute: "heat", Boost: fixed.One}, ball, ticklite.For(4))
		}, start("modifier", yardBall, Timing{Lifetime: 4}, `{"attribute": "heat", "boost": 1}`)},
		{"arc", func(w access.Writer) {
			stock.Arcs.Add(w, stock.Arc{To: fixed.V(-9, 2), Height: fixed.One, Ticks: 4}, ticklite.Owner(yardHero))
		}, start("arc", yardHero, Timing{}, `{"to": [-9, 2], "height": 1, "ticks": 4}`)},
		{"homing", func(w access.Writer) { stock.Homings.Add(w, stock.Homing{Target: yardCrate}, ball) },
			start("homing", yardBall, Timing{}, `{"target": "2v1"}`)},
		{"projectile", func(w access.Writer) { stock.Projectiles.Add(w, stock.Projectile{Layers: 2}, ball, ticklite.Every(2)) },
			start("projectile", yardBall, Timing{Every: 2}, `{"layers": 2}`)},
		{"launch", func(w access.Writer) {
			yardWet.Add(w, stock.Launch(w, physics.BodyDef{Position: fixed.V(2, 3), Velocity: fixed.V(100, 0)}, shot))
		}, func(h Writer) error {
			var id entity.ID
			err := Launch(h, &Body{Position: fixed.V(2, 3), Velocity: fixed.V(100, 0)}, nil, `{"damage": {"amount": 5, "source": "3v1"}, "radius": 0.25}`, &id)
			return errors.Join(err, WriteJSON(h, Set, "state/wet", id, "true"))
		}},
		{"hurt", func(w access.Writer) { stock.Hurt(w, yardCrate, shot.Damage) }, func(h Writer) error { return Hurt(h, yardCrate, yardHero, fixed.Int(5)) }},
		{"pierce", func(w access.Writer) { stock.Hurt(w, yardCrate, stock.Damage{Amount: 7, Pierce: true}) }, func(h Writer) error { return Pierce(h, yardCrate, 0, 7) }},
		{"reload", func(w access.Writer) { stock.Reload(w, yardHero) }, func(h Writer) error { return Reload(h, yardHero) }},
		{"weapon", func(w access.Writer) {
			stock.Weapons.Set(w, yardBall, stock.Weapon{Magazine: 1, ReloadTicks: 3})
			stock.Fire(w, yardBall)
		}, func(h Writer) error {
			return errors.Join(WriteJSON(h, Set, "stock.weapon", yardBall, `{"magazine": 1, "reloadTicks": 3}`), Fire(h, yardBall))
		}},
		{"mover", func(w access.Writer) {
			stock.AddMover(w, yardHero, stock.Mover{Gravity: fixed.V(0, -30), Step: fixed.One / 4})
			stock.Steer.Set(w, yardHero, stock.Steering{Velocity: fixed.V(2, 0), Jump: fixed.One})
		}, func(h Writer) error {
			return errors.Join(AddMover(h, yardHero, `{"gravity": [0, -30], "step": 0.25}`), WriteJSON(h, Set, "stock.steering", yardHero, `{"velocity": [2, 0], "jump": 1}`))
		}},
	})
}

func TestAHostReadsWhatTheStockRulesDid(t *testing.T) {
	h, v := yardView(t, stepYard(t, newYard(t, func(w *ticklite.Writer) {
		stock.Modifiers.Add(w, stock.Modifier{Attribute: "heat", Add: fixed.One, Boost: fixed.One}, ticklite.Owner(yardBall))
		stock.Hurt(w, yardCrate, stock.Damage{Amount: fixed.Int(2), Source: yardHero})
		asHost(w, func(h uint64) {
			got := []error{CanFire(View(h), yardHero), Fire(Writer(h), yardHero), CanFire(View(h), yardHero), Fire(Writer(h), yardHero)}
			if !slices.Equal(got, []error{nil, nil, Nothing, Nothing}) {
				t.Errorf("two shots gave %v", got)
			}
		})
	}), 1))
	var heat fixed.Q32
	if err := Modified(h, "heat", yardBall, &heat); err != nil || heat != fixed.Int(8) || heat != stock.Modified(v, yardHeat, yardBall) {
		t.Errorf("the modified heat is %v, with error %v", heat, err)
	}
	refusedWith(t, Modified(h, "name", yardBall, &heat), Invalid, "is a number")
	events := askTwice(t, func(out Out[StockEvent]) error { return StockEvents(h, stock.Damaged, 0, out) })
	if !slices.Equal(events, []StockEvent{{Subject: yardCrate, Source: yardHero, Amount: fixed.Int(2)}}) {
		t.Errorf("the events are %+v", events)
	}
	refusedWith(t, StockEvents(h, stock.Damaged, 1, Out[StockEvent]{Needed: new(uint32)}), Invalid, "cannot read tick 0")
}
