package document_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestAPatchTouchesOnlyWhatIsPresent(t *testing.T) {
	patched, alone := rig.New(t, game(populate)), rig.New(t, game(populate))
	give(t, patched, "\ufeff"+`{"entities": {"1v1": { // by hand
		"attributes": {"sheet": {"level": -1.2e1, "Home": {"At": [0.1, 2]}},},
		"ticklites": {"burn": {"2": {"fields": {"Damage": 4}}}}}}}`)
	rig.Steps(t, alone, 1)
	want := strings.NewReplacer(`"Level":-128`, `"Level":-12`, `"#0"],"Home":{"At":[0,0]`, `"#0"],"Home":{"At":[0.1,2]`, `"Damage":0.5`, `"Damage":4`).
		Replace(export(t, rig.Pin(t, alone), document.Options{}))
	if diff := cmp.Diff(want, export(t, rig.Pin(t, patched), document.Options{})); diff != "" {
		t.Error(diff)
	}
}

func TestAPatchRetimesATicklite(t *testing.T) {
	s := rig.New(t, game(populate))
	give(t, s, `{"entities":{"1v1":{"attributes":{"health":10},"ticklites":{"burn":{"2":{"every":2,"offset":0,"for":5}}}}}}`)
	if rig.Steps(t, s, 20); health.Get(rig.Pin(t, s), hero) != fixed.Ratio(17, 2) {
		t.Errorf("health is %v after three burns", health.Get(rig.Pin(t, s), hero))
	}
}

func TestARebuiltBodyKeepsItsShapesJointsAndInputs(t *testing.T) {
	s := rig.New(t, game(func(w *ticklite.Writer) {
		populate(w)
		physics.RemoveJoint(w, rail)
	}))
	rig.Steps(t, s, 30)
	was, _ := rig.Pin(t, s).Physics().Joint(hitch)
	give(t, s, `{"entities":{"1v1":{"body":{"gravity_scale":3}}}}`, `{"entities":{"1v1":{"body":{"bullet":true}}}}`)
	space := rig.Pin(t, s).Physics()
	body, _ := space.Body(hero)
	now, _ := space.Joint(hitch)
	var numbers []physics.ShapeNumber
	for number := range space.Shapes(hero) {
		numbers = append(numbers, number)
	}
	if !body.Bullet || body.GravityScale != fixed.Int(3) || fmt.Sprint(numbers) != "[0 2]" {
		t.Errorf("the body is %+v with shapes %v", body, numbers)
	}
	if now.Def != was.Def || was.Angle.Abs() < fixed.Int(7) || (now.Angle-was.Angle).Abs() > fixed.One {
		t.Errorf("the joint was %+v, and is %+v", was, now)
	}
}

func TestAChildAndItsParentChangePlaces(t *testing.T) {
	s := rig.New(t, game(still))
	give(t, s, `{"entities":{"2v1":{"links":{"parent":"3v1"}},"3v1":{"links":{"parent":"#top"}},"#top":{}}}`)
	if view := rig.Pin(t, s); parent.Get(view, cart) != hitch || parent.Get(view, hitch) != 2 {
		t.Errorf("the parents are %v and %v", parent.Get(view, cart), parent.Get(view, hitch))
	}
	if give(t, s, `{"entities":{"0v2":null}}`); rig.Pin(t, s).Alive(cart) {
		t.Error("a grandchild outlived a despawn")
	}
}

func TestABadPatchIsRefusedWithItsPathAndRemedy(t *testing.T) {
	view := rig.Pin(t, rig.New(t, game(populate)))
	for part, want := range map[string][]string{
		`"attribs":{}`: {"edit:1:21: entities.1v1.attribs", `"attributes"?`},
		`"attributes":{"helth":1,"sheet":{"Levl":1}}`:               {`"health"?`, "attributes.sheet.Levl", `"Level"?`},
		`"attributes":{"sheet":{"Level":128}}`:                      {"-128 to 127"},
		`"attributes":{"sheet":{"Level":1,"level":2}}`:              {"twice"},
		`"attributes":{"sheet":{"Name":null}}`:                      {"sheet.Name", "string"},
		`"attributes":{"sheet":{"Home":{"Rooms":[true]}}}`:          {"Home.Rooms", "all 2"},
		`"attributes":{"sheet":{"Friends":["0v2147483648"]}}`:       {"Friends[0]", "not an entity"},
		`"attributes":{"claims":{}}`:                                {`move it to "globals"`},
		`"tags":{"status/wt":true}`:                                 {`"status/wet"?`},
		`"links":{"targets":["0v1","#x"]}`:                          {"targets[0]", "not alive", "targets[1]", "unknown label"},
		`"links":{"parent":"1v1"}`:                                  {"own ancestor"},
		`"links":{"parent":"3v1"}},"2v1":{"links":{"parent":"1v1"}`: {"own ancestor"},
		`"body":{"type":"static","spin":1}`:                         {"body.spin", "static"},
		`"body":{"shapes":{"0":{"radius":0},"x":{},"5":{}}}`:        {"shapes.0.radius", "shapes.x", "shapes.5.kind"},
		`"body":{"shapes":{"0":{"kind":"box"}}}`:                    {"give it 4"},
		`"body":null},"3v1":{"joint":{"collide":true}`:              {"joint.a", "no body"},
		`"joint":{"kind":"distance","b":"2v1"}`:                     {"needs a length"},
		`"ticklites":{"brn":{},"burn":{"3":{},"#0":{"every":0}}}`:   {`"burn"?`, "burn.3: no such", "every"},
		`},"1":{`:   {"not an entity"},
		`},"9v1":{`: {"not alive"},
		`"attributes":{"sheet":{"Name":"` + strings.Repeat("x", document.MaxPatchBytes) + `"}}`: {"split it"},
	} {
		_, err := document.Patch(view, "edit", []byte(`{"entities":{"1v1":{`+part+`}}}`))
		rig.Mentions(t, err, want...)
	}
	_, err := document.Patch(rig.Pin(t, rig.New(t, sim.Config{})), "edit", []byte("{}"))
	rig.Mentions(t, err, "document.Patches()", "document.Accept")
}

func TestAPatchThatIsBadInItsStepIsSkippedWhole(t *testing.T) {
	s, twin := rig.New(t, game(still)), rig.New(t, game(still))
	stale := order(t, s, `{"entities":{"#new":{},"1v1":{"attributes":{"health":1}},"4v1":{"attributes":{"health":1}}}}`)
	kill, heal := order(t, s, `{"entities":{"4v1":null}}`), order(t, s, `{"entities":{"1v1":{"attributes":{"health":2}}}}`)
	garbled := ticklite.Order{Command: kill.Command, Data: say.Order(`{"entities":`).Data}
	rig.Steps(t, s, 1, ticklite.Input{Orders: []ticklite.Order{kill, stale, garbled}}, ticklite.Input{Orders: []ticklite.Order{heal}})
	rig.Steps(t, twin, 1, ticklite.Input{Orders: []ticklite.Order{kill}})
	live := document.Options{LiveIDs: true}
	if diff := cmp.Diff(export(t, rig.Pin(t, twin), live), export(t, rig.Pin(t, s), live)); diff != "" {
		t.Error(diff)
	}
	if got := document.Skipped(rig.Pin(t, s)); !slices.Equal(got, []ticklite.Sender{{Index: 1}, {Index: 2}, {Player: 1}}) {
		t.Errorf("skipped %v", got)
	}
	if rig.Steps(t, s, 1); document.Skipped(rig.Pin(t, s)) != nil {
		t.Error("the skips outlast their step")
	}
}

func TestAcceptChangesWhoMayPatch(t *testing.T) {
	s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) { document.Accept(w, 1) }}.With(game(still)))
	input := ticklite.Input{Orders: []ticklite.Order{order(t, s, `{}`)}}
	if rig.Steps(t, s, 1, input, input); !slices.Equal(document.Skipped(rig.Pin(t, s)), []ticklite.Sender{{}}) {
		t.Errorf("skipped %v", document.Skipped(rig.Pin(t, s)))
	}
}

func TestWaitingForPatchesAllocatesNothing(t *testing.T) {
	s := rig.New(t, game(still))
	rig.Steps(t, s, 400)
	if n := testing.AllocsPerRun(50, func() { _ = s.Step() }); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func TestPatchesAreDeterministicAndReplay(t *testing.T) {
	s := rig.New(t, game(populate))
	var orders []ticklite.Order
	for _, patch := range []string{
		export(t, rig.Pin(t, s), document.Options{LiveIDs: true}),
		`{"entities":{"#a":{"links":{"parent":"2v1"},"body":{"position":[9,9],"shapes":{"0":{"kind":"box","size":[1,2]}}},"ticklites":{"burn":{"#0":{"for":9}}}},
			"#b":{"joint":{"kind":"weld","a":"#a","b":"2v1"}}}}`,
		`{"entities":{"1v1":{"body":{"damping":1},"ticklites":{"burn":{"2":{"every":1}}}}}}`,
		`{"entities":{"2v1":{"body":{"type":"static"}}}}`,
		`{"entities":{"3v1":null}}`,
	} {
		orders = append(orders, order(t, s, patch))
	}
	inputs := func(_ cadence.Tick, r *fixed.Rand) []ticklite.Input {
		if i := int(r.Uint64() % 12); i < len(orders) {
			return []ticklite.Input{{Orders: orders[i : i+1]}}
		}
		return nil
	}
	simtest.Check(t, func() sim.Config { return game(populate) }, simtest.Options{Ticks: 40, Seed: 1, Inputs: inputs})

	var file bytes.Buffer
	recorder, err := replay.Record(&file, s, replay.Options{})
	must(t, err)
	rig.Steps(t, s, 3, ticklite.Input{Orders: orders})
	must(t, recorder.Close())
	recording, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(t, err)
	player, err := replay.NewPlayer(recording, game(populate))
	must(t, err)
	defer player.Close()
	must(t, player.Seek(t.Context(), 2, nil))
	if view := rig.Pin(t, player.Sim()); view.Alive(hitch) || len(document.Skipped(view)) != 2 {
		t.Errorf("the replay skipped %v", document.Skipped(view))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
