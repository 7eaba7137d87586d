package document_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func stocked(t *testing.T, setup func(w *ticklite.Writer)) *sim.Sim {
	t.Helper()
	config := game(setup)
	config.Rate, config.Workers, config.Definitions = 60, 1, stock.Definitions(append(config.Definitions, rig.Scripts)...)
	return rig.New(t, config)
}

// later returns a game at a tick, whose last step has made some writes.
func later(t *testing.T, tick int, write func(w *ticklite.Writer)) *sim.Sim {
	t.Helper()
	s := stocked(t, func(w *ticklite.Writer) {
		rig.Scripts.Add(w, rig.Script{Apply: write}.Value(), stock.After(tick), ticklite.Once())
	})
	rig.Steps(t, s, tick)
	return s
}

// skirmish has every stock kind under way at tick 5, by when a caster has died. Its first
// entity, "0v1", is a mover.
func skirmish(w *ticklite.Writer) {
	solid := func(def physics.BodyDef, shape physics.ShapeDef) entity.ID {
		id := w.Spawn()
		physics.AddBody(w, id, def, shape)
		return id
	}
	ball, box := physics.Circle(fixed.Half), physics.Box(fixed.One, fixed.Int(2))
	walker := solid(physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(0, 1)}, box)
	solid(physics.BodyDef{Type: physics.Static}, physics.Segment(fixed.V(-50, 0), fixed.V(50, 0)))
	wall := solid(physics.BodyDef{Type: physics.Static, Position: fixed.V(3, 1)}, box)
	own, wet := ticklite.Owner(walker), status.Tag("wet")
	stock.AddMover(w, walker, stock.Mover{Gravity: fixed.V(0, -20), Acceleration: fixed.Int(30)})
	stock.Steer.Set(w, walker, stock.Steering{Velocity: fixed.V(6, 0), Jump: fixed.Int(3)})
	stock.Health.Set(w, walker, fixed.Int(90))
	stock.Health.Set(w, wall, fixed.Int(9))
	stock.Weapons.Set(w, walker, stock.Weapon{Cooldown: 30, Magazine: 1, ReloadTicks: 20})
	stock.Fire(w, walker)
	stock.Burns.Add(w, stock.Burn{Amount: fixed.Int(2), Source: wall}, own, ticklite.Every(3), ticklite.For(30))
	stock.Regenerations.Add(w, stock.Regeneration{Amount: fixed.One, Limit: fixed.Int(99)}, own, ticklite.Every(4))
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Subject: walker, Tag: wet}}, stock.After(12))
	stock.Waits.Add(w, stock.Wait{Tag: wet, Then: stock.Action{Event: "splash"}}, own)
	stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "beat"}, Times: 4}, own, ticklite.Every(7))
	stock.Pushes.Add(w, stock.Push{Impulse: fixed.V(0, 7), Portions: 15}, ticklite.Owner(solid(physics.BodyDef{Position: fixed.V(-9, 9)}, ball)))
	stock.Arcs.Add(w, stock.Arc{To: fixed.V(-30, 9), Height: fixed.One, Ticks: 25}, ticklite.Owner(solid(physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(-20, 9)}, ball)))
	shot := stock.Projectile{Damage: stock.Damage{Amount: fixed.One}}
	missile := stock.Launch(w, physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(12, 2), Velocity: fixed.V(-30, 0)}, shot)
	stock.Homings.Add(w, stock.Homing{Target: wall}, ticklite.Owner(missile))
	stock.Launch(w, physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(3, 6), Velocity: fixed.V(0, -60)}, shot, ticklite.Every(10))

	caster := w.Spawn()
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Despawn: true}}, ticklite.Owner(caster), stock.After(3))
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Subject: caster, Despawn: true}}, own, stock.After(9))
	stock.Modifiers.Add(w, stock.Modifier{Attribute: "health", Add: fixed.One, Source: caster}, own)
	stock.Modifiers.Add(w, stock.Modifier{Attribute: "health", Add: fixed.Int(4)}, own, ticklite.For(33))
}

// course returns all that can be seen of a world, whatever its tick and ids.
func course(t *testing.T, s *sim.Sim) string {
	t.Helper()
	v, err := s.Pin()
	if err != nil {
		t.Fatal(err)
	}
	defer v.Release()
	var seen []string
	for e := range stock.Events(v) {
		seen = append(seen, fmt.Sprint(e.Name, " ", e.Amount))
	}
	for id := range stock.Movers.All(v) {
		seen = append(seen, fmt.Sprint(stock.CanFire(v, id), stock.Modified(v, health, id)))
	}
	return fmt.Sprintln(seen) + export(t, v, document.Options{})
}

func TestAStockWorldCarriesOnWhereverItIsLoaded(t *testing.T) {
	for _, begin := range []int{1, 300} {
		original := later(t, begin, skirmish)
		rig.Steps(t, original, 5)
		data := export(t, rig.Pin(t, original), document.Options{})
		for _, kind := range strings.Fields("timer repeat wait push burn regeneration modifier projectile arc homing reload move") {
			if !strings.Contains(data, `"stock.`+kind+`"`) {
				t.Errorf("no %s is under way", kind)
			}
		}
		load := func(w *ticklite.Writer) {
			for range 3 {
				w.Cancel(stock.Timers.Add(w, stock.Timer{})) // so that the ids differ
			}
			if _, err := document.Load(w, "skirmish", []byte(data)); err != nil {
				t.Error(err)
			}
		}
		twin := stocked(t, load)
		var all string
		for range 40 {
			rig.Steps(t, original, 1)
			rig.Steps(t, twin, 1)
			want := course(t, original)
			if diff := cmp.Diff(want, course(t, twin)); diff != "" {
				t.Fatalf("begun at tick %d, it differs %d ticks after the load:\n%s", begin, twin.Tick(), diff)
			}
			events, _, _ := strings.Cut(want, "\n")
			all += events
		}
		if !strings.Contains(all, "stock.reloaded") || !strings.Contains(all, "splash") || strings.Count(all, "stock.hit") != 2 {
			t.Errorf("the original did too little: %s", all)
		}
	}
}

func TestAWeaponLoadedInALaterStepHasAsLongToWait(t *testing.T) {
	original := stocked(t, skirmish)
	rig.Steps(t, original, 5)
	data := export(t, rig.Pin(t, original), document.Options{})
	twin := later(t, 300, func(w *ticklite.Writer) { _, _ = document.Load(w, "", []byte(data)) })
	for range 30 {
		rig.Steps(t, twin, 1)
		v, since := rig.Pin(t, twin), twin.Tick()-295
		if gun := stock.Weapons.Get(v, 1); (gun.Rounds() == 1) != (since >= 20) || stock.CanFire(v, 1) != (since >= 30) {
			t.Fatalf("%d ticks after the shot it is %+v", since, gun)
		}
	}
}

func TestAMistypedPatchIsRefusedOrSkipped(t *testing.T) {
	on := func(kind, fields string) string {
		return `{"entities": {"0v1": {"attributes": {"health": 1}, "ticklites": {"stock.` + kind + `": {"#0": {"fields": ` + fields + `}}}}}}`
	}
	for want, patch := range map[string]string{
		`no attribute "sped"`:     on("modifier", `{"attribute": "sped"}`),
		"heal by adding":          on("burn", `{"amount": -1}`),
		"Projectile.Radius is -1": on("projectile", `{"radius": -1}`),
		`"stock/dead"`:            on("wait", `{"tag": {"name": "stock/ded"}}`),
		`"status/wet"`:            on("timer", `{"then": {"tag": "status/wat"}}`),
		"set Wait.Tag":            `{"entities": {"0v1": {"ticklites": {"stock.wait": {"#0": {}}}}}}`,
		"has none":                `{"ticklites": {"stock.burn": {"#0": {}}}}`,
		"MaxSlope":                `{"entities": {"0v1": {"attributes": {"stock.mover": {"MaxSlope": 45}}}}}`,
		"is not a tick":           `{"entities": {"0v1": {"attributes": {"stock.weapon": {"Ready": "30"}}}}}`,
		"no ticklite of this":     `{"entities": {"0v1": {"attributes": {"stock.weapon": {"Reloading": "#0"}}}}}`,
	} {
		s := stocked(t, skirmish)
		_, err := document.Patch(rig.Pin(t, s), "edit", []byte(patch))
		rig.Mentions(t, err, want)
		// A peer need not have called Patch.
		rig.Steps(t, s, 1, ticklite.Input{Orders: []ticklite.Order{ticklite.DefineCommand[string]("document.patch").Order(patch)}})
		if v := rig.Pin(t, s); len(document.Skipped(v)) != 1 || health.Has(v, 1) {
			t.Errorf("%s was not skipped whole", patch)
		}
		rig.Steps(t, s, 3)
	}
}

func TestNoNumberInAPatchStopsAStockGame(t *testing.T) {
	s := stocked(t, skirmish)
	rig.Steps(t, s, 5)
	view := rig.Pin(t, s)
	live, accepted := export(t, view, document.Options{LiveIDs: true}), 0
	lines := strings.Split(live, "\n")
	for i, line := range lines {
		if !strings.Contains(line, `"fields"`) && !strings.Contains(line, `"stock.`) {
			continue
		}
		for _, at := range regexp.MustCompile(`[:\[,] ?(-?[0-9.]+)`).FindAllStringSubmatchIndex(line, -1) {
			for _, extreme := range []string{"-2000000000", "2000000000"} {
				edited := slices.Clone(lines)
				edited[i] = line[:at[2]] + extreme + line[at[3]:]
				o, err := document.Patch(view, "edit", []byte(strings.Join(edited, "\n")))
				if err != nil {
					continue
				}
				accepted++
				err = s.Step(ticklite.Input{Orders: []ticklite.Order{o}})
				for n := 0; n < 6 && err == nil; n++ {
					err = s.Step()
				}
				if err != nil {
					t.Errorf("%s\n%v", edited[i], err)
				}
				if err := s.Rollback(5); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if accepted < 50 {
		t.Errorf("only %d patches were tried", accepted)
	}
}

func TestAMoverRestsWhileAPatchHasSpoiltItsBody(t *testing.T) {
	s := stocked(t, skirmish)
	rig.Steps(t, s, 2)
	give(t, s, `{"entities": {"0v1": {"body": {"type": "static"}}}}`)
	rig.Steps(t, s, 3)
	rested := rig.Pin(t, s).Physics().Position(1)
	give(t, s, `{"entities": {"0v1": {"body": {"type": "kinematic"}}}}`)
	rig.Steps(t, s, 3)
	if now := rig.Pin(t, s).Physics().Position(1); now.X <= rested.X {
		t.Errorf("it has gone from %v to %v", rested, now)
	}
}
