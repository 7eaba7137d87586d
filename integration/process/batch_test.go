package process_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type plan struct {
	Note   string
	Allies plain.List[entity.ID]
	Claims plain.Grid[entity.ID]
}

type bonus struct{ Points int64 }

func (b *bonus) Apply(w *ticklite.Writer) { attributes.AddGlobal(w, score, b.Points) }

var (
	health  = attributes.Define[fixed.Q32]("health")
	plans   = attributes.Define[plan]("plan")
	bonuses = ticklite.Define[bonus]("bonus", ticklite.Every(2), ticklite.Offset(1), ticklite.For(6))
	delayed = ticklite.Define[bonus]("delayed", ticklite.Once())
	stop    = ticklite.DefineCommand[int32]("stop")
)

const floor, ball, hinge entity.ID = 1, 1<<32 | 1, 2<<32 | 1

// world has a ball that starts on a floor.
func world(c process.Config) sim.Config {
	config := game(c)
	config.Definitions = append(config.Definitions, health, plans, bonuses, delayed, stop)
	config.Setup = func(w *ticklite.Writer) {
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Box(20*fixed.One, fixed.One))
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: fixed.Vec{Y: fixed.One}}, physics.Circle(fixed.One/2))
		physics.AddJoint(w, w.Spawn(), physics.JointDef{Kind: physics.RevoluteJoint, B: ball, AnchorA: fixed.Vec{Y: fixed.One}})
		health.Set(w, ball, 5*fixed.One/2)
	}
	return config
}

func TestRequestsMatchThoseOfASystemInGo(t *testing.T) {
	tenth, err := fixed.Parse("0.1")
	must(t, err)
	one, v := fixed.One, fixed.Vec{X: tenth, Y: -2 * fixed.One}
	for request, inGo := range map[string]func(*harvester.Batch){
		`{"op":"set","attribute":"health","value":1e-1}`:                     func(b *harvester.Batch) { health.Set(b, ball, tenth) },
		`{"op":"set","attribute":"health","value":2147483647.0000000002}`:    func(b *harvester.Batch) { health.Set(b, ball, (1<<31-1)*one+1) },
		`{"op":"add","entity":"0v1","attribute":"health","value":1}`:         func(b *harvester.Batch) { attributes.Add(b, health, floor, one) },
		`{"op":"remove","attribute":"health"}`:                               func(b *harvester.Batch) { health.Remove(b, ball) },
		`{"op":"set","global":"score","value":9007199254740993}`:             func(b *harvester.Batch) { score.Set(b, 1<<53+1) },
		`{"op":"require","attribute":"health","value":2.5},{"op":"despawn"}`: func(b *harvester.Batch) { health.Require(b, ball, 5*one/2); b.Despawn(ball) },
		`{"op":"require","global":"score","value":1},{"op":"despawn"}`:       func(b *harvester.Batch) { score.Require(b, 1); b.Despawn(ball) },
		`{"op":"require_alive","entity":"9v1"},{"op":"despawn"}`:             func(b *harvester.Batch) { b.RequireAlive(9<<32 | 1); b.Despawn(ball) },
		`{"op":"start","kind":"bonus","fields":{"points":3}}`:                func(b *harvester.Batch) { bonuses.Add(b, bonus{3}) },
		`{"op":"start","kind":"bonus","owner":"self","offset":3,"once":true}`: func(b *harvester.Batch) {
			bonuses.Add(b, bonus{}, ticklite.Owner(ball), ticklite.Offset(3), ticklite.Once())
		},
		`{"op":"start","kind":"bonus","every":3}`:                      func(b *harvester.Batch) { bonuses.Add(b, bonus{}, ticklite.Every(3)) },
		`{"op":"start","kind":"bonus","offset":0}`:                     func(b *harvester.Batch) { bonuses.Add(b, bonus{}, ticklite.Offset(0)) },
		`{"op":"start","kind":"bonus","offset":9,"once":true}`:         func(b *harvester.Batch) { bonuses.Add(b, bonus{}, ticklite.Offset(9), ticklite.Once()) },
		`{"op":"start","kind":"delayed","offset":30}`:                  func(b *harvester.Batch) { delayed.Add(b, bonus{}, ticklite.Offset(30)) },
		`{"op":"start","kind":"delayed","for":30}`:                     func(b *harvester.Batch) { delayed.Add(b, bonus{}, ticklite.For(30)) },
		`{"op":"set_position","value":[0.1,-2]}`:                       func(b *harvester.Batch) { physics.SetPosition(b, ball, v) },
		`{"op":"set_velocity","value":[0.1,-2]}`:                       func(b *harvester.Batch) { physics.SetVelocity(b, ball, v) },
		`{"op":"apply_impulse","value":[0.1,-2]}`:                      func(b *harvester.Batch) { physics.ApplyImpulse(b, ball, v) },
		`{"op":"apply_force","value":[0.1,-2]}`:                        func(b *harvester.Batch) { physics.ApplyForce(b, ball, v) },
		`{"op":"apply_impulse","value":[0.1,-2],"point":[1,0]}`:        func(b *harvester.Batch) { physics.ApplyImpulseAt(b, ball, v, fixed.Vec{X: one}) },
		`{"op":"apply_force","value":[0.1,-2],"point":[1,0]}`:          func(b *harvester.Batch) { physics.ApplyForceAt(b, ball, v, fixed.Vec{X: one}) },
		`{"op":"set_angle","value":1}`:                                 func(b *harvester.Batch) { physics.SetAngle(b, ball, one) },
		`{"op":"set_spin","value":1}`:                                  func(b *harvester.Batch) { physics.SetSpin(b, ball, one) },
		`{"op":"set_gravity_scale","value":0.1}`:                       func(b *harvester.Batch) { physics.SetGravityScale(b, ball, tenth) },
		`{"op":"apply_torque","value":1}`:                              func(b *harvester.Batch) { physics.ApplyTorque(b, ball, one) },
		`{"op":"apply_angular_impulse","value":1}`:                     func(b *harvester.Batch) { physics.ApplyAngularImpulse(b, ball, one) },
		`{"op":"set_motor","entity":"2v1","speed":1,"max_torque":0.1}`: func(b *harvester.Batch) { physics.SetMotor(b, hinge, one, tenth) },
		`{"op":"wake"}`: func(b *harvester.Batch) { physics.Wake(b, ball) },
		`{"op":"spawn","as":"$a","body":{"position":[0.1,-2],"shapes":[{"kind":"circle","radius":1}]},"attributes":{"health":1}},
		 {"op":"set_spin","entity":"$a","value":1},
		 {"op":"set","attribute":"plan","value":{"note":"$a","allies":["$a","self"],"claims":{"width":2,"height":2,"cells":[[1,0,"$a"]]}}}`: func(b *harvester.Batch) {
			id := b.Spawn()
			physics.AddBody(b, id, physics.BodyDef{Position: v, GravityScale: one}, physics.Circle(one))
			health.Set(b, id, one)
			physics.SetSpin(b, id, one)
			plans.Set(b, ball, plan{"$a", plain.ListOf(id, ball), plain.NewGrid[entity.ID](2, 2).With(plain.Pt(1, 0), id)})
		},
	} {
		p := newPuppet(t)
		config := world(p.config())
		s := start(t, config)
		must(t, runTo(t, s, 7))
		p.greet("{}")
		p.say(`{"type":"done","tick":0,"batches":[{"source":"1v1","requests":[%s]}]}`, request)
		must(t, runTo(t, s, 15))

		config.Systems = []harvester.System{{
			Name: "ai", Run: func(_ context.Context, w *harvester.Window) error { return w.Batch(ball, inGo) },
			Snapshot: func() ([]byte, error) { return nil, nil }, Restore: func([]byte) error { return nil },
		}}
		twin := start(t, config)
		if must(t, runTo(t, twin, 15)); s.Hash() != twin.Hash() {
			t.Errorf("the hashes differ after %s", request)
		}
	}
}

func TestBadMessagesAreRefusedWithTheirCause(t *testing.T) {
	requests := func(text string) string {
		return `{"type":"done","tick":0,"batches":[{"source":"1v1","requests":[` + text + `]}]}`
	}
	for message, want := range map[string]string{
		`[]`:                                   "not a JSON object",
		`{"type":"hello","protocol":1}`:        `unknown type of message at this point "hello"`,
		`{"type":"done"}`:                      "tick: it is missing",
		`{"type":"done","tick":8}`:             "the open window is of tick 0, not 8",
		`{"type":"done","tick":0,"batchs":[]}`: `did you mean "batches"?`,
		`{"type":"done","tick":0,"snapshot":"` + strings.Repeat("x", 1<<20) + `"}`:       "the limit is 1048576",
		`{"type":"done","tick":0,"batches":[{"requests":[{"op":"wake"}]}]}`:              "for no entity",
		`{"type":"query","queries":[{"op":"cast","from":[0,0]}]}`:                        "queries[0].to: it is missing",
		`{"type":"query","queries":[{"op":"nearest","point":[0,0],"ignore":["floor"]}]}`: "not an id",
		requests(`7`):                                                             "write an object",
		requests(`{"op":"set_velocty"}`):                                          `did you mean "set_velocity"?`,
		requests(`{"op":"set_velocity","value":[NaN,0]}`):                         "not a JSON object",
		requests(`{"op":"set_gravity_scale","value":1e6}`):                        "batches[0].requests: ",
		requests(`{"op":"set","attribute":"score","value":1}`):                    `unknown attribute "score"`,
		requests(`{"op":"set","global":"score","value":1.5}`):                     "want a whole number",
		requests(`{"op":"add","attribute":"plan","value":{}}`):                    "only numbers",
		requests(`{"op":"set","attribute":"plan","value":{"foes":1}}`):            "unknown field",
		requests(`{"op":"despawn","entity":"$a"}`):                                "nothing earlier in this batch",
		requests(`{"op":"despawn","entity":"0v2147483649"}`):                      "another batch spawns",
		requests(`{"op":"spawn","as":"a"}`):                                       "starts with $",
		requests(`{"op":"spawn","body":{"shapes":[{"kind":"circle"}]}}`):          "radius: it is missing",
		requests(`{"op":"start","kind":"harvester/ai"}`):                          "unknown ticklite kind",
		requests(`{"op":"start","kind":"bonus","for":2,"once":true}`):             "keep one",
		requests(`{"op":"spawn","as":"$a"},{"op":"require_alive","entity":"$a"}`): "before the batch spawns",
	} {
		p := newPuppet(t)
		s := start(t, world(p.config()))
		must(t, runTo(t, s, 7))
		p.greet("{}")
		p.say("%s", message)
		wantError(t, runTo(t, s, 8), want)
	}
}

func TestABadHelloIsRefused(t *testing.T) {
	for hello, want := range map[string]string{
		`"protocol":2,"new":1`: "speaks version 2 and this host 1",
		`"observe":{}`:         "protocol: it is missing",
		`"protocol":1,"observe":{"entities":{"a":{"with":["helth"]}}}`: `did you mean "health"?`,
	} {
		p := newPuppet(t)
		s := start(t, world(p.config()))
		must(t, runTo(t, s, 7))
		p.conn = <-p.conns
		p.say(`{"type":"hello",%s}`, hello)
		wantError(t, runTo(t, s, 8), want)
	}
}

func TestQueriesInOneWindowAreBounded(t *testing.T) {
	p := newPuppet(t)
	s := start(t, world(p.config()))
	must(t, runTo(t, s, 7))
	p.greet("{}")
	for range process.MaxQueryMessages + 1 {
		p.expect()
		p.say(`{"type":"query","queries":[]}`)
	}
	wantError(t, runTo(t, s, 8), "4096 messages")
}

func TestAWindowCarriesWhatWasSubscribedTo(t *testing.T) {
	p := newPuppet(t)
	s := start(t, world(p.config()))
	must(t, s.Step())
	hello := p.greet(`{"entities":{"hurt":{"with":["health"],"attributes":["health","plan"],"body":true},"all":{}},"globals":["score"],"events":true,"inputs":true}`)
	for _, want := range []string{`"protocol":1`, `"mode":"mirrored"`, `"health":"q32"`, `"globals":{"score":"int64"}`, `"commands":{"stop":"int32"}`, `"ticklites":{"bonus":`} {
		if !strings.Contains(hello, want) {
			t.Errorf("want %s in %s", want, hello)
		}
	}
	p.expect(`{"type":"window","tick":0,"due":8,"rate":120,"seed":`, `"report":{"fate":"none","start":0,"skipped":[],"spawned":[],"break":"none"}`,
		`"hurt":[{"id":"1v1","attributes":{"health":2.5},"body":{"type":"dynamic","position":[0,1],"velocity":[0,0],"angle":0,"spin":0,"mass":0.785`,
		`"all":[{"id":"0v1","attributes":{}},{"id":"1v1","attributes":{}},{"id":"2v1","attributes":{}}]},"globals":{"score":0},"events":[],"inputs":[]`)
	p.say(`{"type":"query","queries":[{"op":"cast","from":[0,5],"to":[0,-5],"hits":"any"},{"op":"nearest","point":[0,1],"ignore":["1v1"]}]}`)
	p.expect(`{"type":"answers","answers":[{"hit":true},{"hit":true,"body":"0v1","distance":0.5,"point":[0,0.5]}]}`)
	p.say(`{"type":"done","tick":0,"batches":[{"source":"1v1","requests":[{"op":"spawn"},{"op":"wake","entity":"9v1"},{"op":"set","global":"score","value":7}]}]}`)

	must(t, s.Step(ticklite.Input{Orders: []ticklite.Order{stop.Order(0)}}))
	must(t, s.Step(ticklite.Input{}, ticklite.Input{Held: ticklite.Held{Buttons: 5}, Orders: []ticklite.Order{stop.Order(2), stop.Order(1)}}))
	must(t, runTo(t, s, 9))
	const still = `"sticks":[[0,0],[0,0],[0,0],[0,0]]`
	window := p.expect(`"report":{"fate":"issued","start":0,"skipped":[{"source":"1v1","request":1}],"spawned":[{"source":"1v1","id":"3v1"}],"break":"none"}`,
		`"globals":{"score":7}`, `"events":[{"tick":1,"kind":"contact_begin","a":"0v1","b":"1v1","shape_a":0,"shape_b":0,"point":[`,
		`"inputs":[{"tick":2,"player":0,"buttons":0,`+still+`,"orders":[{"command":"stop","value":0}]},`+
			`{"tick":3,"player":1,"buttons":5,`+still+`,"orders":[{"command":"stop","value":2},{"command":"stop","value":1}]}]}`)
	if !json.Valid([]byte(window)) {
		t.Errorf("this is not JSON: %s", window)
	}
}
