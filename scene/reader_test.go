package scene_test

import (
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

// These put their argument on line 2 of a scene.
func top(text string) string  { return "{\n" + text + "\n}" }
func body(text string) string { return "{\"bodies\": [{\"name\": \"floor\"}, {\n" + text + "\n}]}" }
func joint(text string) string {
	return `{"bodies": [{"name": "door"}], "entities": [{"name": "ghost"}], "joints": [` + "\n{" + text + "}\n]}"
}
func shape(text string) string { return body(`"shapes": [{` + text + `}]`) }

var mistakes = []struct{ text, field, remedy string }{
	{"\n[]", "", "write an object"},
	{top(`"rate": 0`), "rate", "from 1 to 1000"},
	{top(`"rate": 59.94`), "rate", "whole number"},
	{top(`"rate": 60, "rate": 30`), "rate", "keep one"},
	{top(`"seed": -1`), "seed", "from 0 to 18446744073709551615"},
	{top(`"Gravity": [0, 1]`), "Gravity", `did you mean "gravity"`},
	{top(`"gravity": -10`), "gravity", "two numbers"},
	{top(`"gravity": [0, 1e5]`), "gravity[1]", "use -10000 to 10000"},
	{top(`"sleep": "no"`), "sleep", "true or false"},
	{top(`"lookback": 5000`), "lookback", "0 to 4096"},
	{top(`"bodies": {}`), "bodies", "a list"},
	{top(`"bodies": [7]`), "bodies[0]", "an object"},
	{top(`"entities": [{"position": [0, 0]}]`), "entities[0].position", `"name", "attributes", "tags", "links", "parent", "ticklites"`},
	{top(`"globals": {"seat": {}}`), "globals.seat", `did you mean "seats"`},
	{top(`"globals": {"seats": {"width": 1, "height": 1, "cells": [[1, 0, "none"]]}}`), "globals.seats.cells[0]", "enlarge the grid"},
	{top(`"globals": {"seats": {"cells": [[0, 0]]}}`), "globals.seats.cells[0]", "[x, y, value]"},
	{top(`"ticklites": [{"kind": "burn", "fields": {"target": "self"}}]`), "ticklites[0].fields.target", "an entity's name"},
	{top(`"systems": [{"name": "brian"}]`), "systems[0].name", `did you mean "brain"`},
	{top(`"systems": [{"name": "brain"}, {"name": "brain"}]`), "systems[1].name", "keep one"},
	{top(`"systems": [{"name": "brain", "width": 0}]`), "systems[0].width", "1 to 1024"},
	{top(`"systems": [{"name": "brain", "width": 2}]`), "systems[0].lag", "1 or less"},
	{top(`"systems": [{"name": "brain", "offset": 8}]`), "systems[0].offset", "7 or less"},

	{joint(`"kind": "hinge", "b": "door"`), "joints[0].kind", `"revolute"`},
	{joint(`"kind": "weld", "b": "dor"`), "joints[0].b", `did you mean "door"`},
	{joint(`"kind": "weld", "b": "ghost"`), "joints[0].b", "has no body"},
	{joint(`"kind": "weld", "a": "door", "b": "door"`), "joints[0].b", "two bodies"},
	{joint(`"kind": "spring", "b": "door", "hertz": -1`), "joints[0].hertz", "above 0"},
	{joint(`"kind": "prismatic", "b": "door"`), "joints[0]", "give the direction"},
	{joint(`"kind": "revolute", "b": "door", "limit": [1, 0]`), "joints[0]", "swap them"},
	{joint(`"kind": "weld", "b": "door", "hertz": 1`), "joints[0].hertz", "unknown key"},

	{body(`"name": "floor"`), "bodies[1].name", "bodies[0]: give each its own"},
	{body(`"name": ""`), "bodies[1].name", "leave it out"},
	{body(`"name": "a\u200db"`), "bodies[1].name", `"a\u200db", but the name must be`},
	{body(`"name": "0v1"`), "bodies[1].name", "another name"},
	{body(`"name": 4`), "bodies[1].name", "double quotes"},
	{body(`"type": "statik"`), "bodies[1].type", `did you mean "static"`},
	{body(`"position": [200000, 0]`), "bodies[1].position[0]", "use -100000 to 100000"},
	{body(`"angle": 1e10`), "bodies[1].angle", "use -2147483647"},
	{body(`"type": "static", "spin": 1`), "bodies[1].spin", "make it kinematic"},
	{body(`"lock_rotation": true, "spin": 1`), "bodies[1].spin", "drop one"},
	{body(`"angularDamping": 1`), "bodies[1].angularDamping", `did you mean "angular_damping"`},
	{body(`"damping": -1`), "bodies[1].damping", "use 0 to"},
	{body(`"shapes": [` + strings.Repeat("0,", 1025) + `]`), "bodies[1].shapes", "at most 1024"},
	{body(`"attributes": {"helth": 1}`), "bodies[1].attributes.helth", `did you mean "health"`},
	{body(`"attributes": {"secret": true}`), "bodies[1].attributes.secret", `use one of "health", "squad"`},
	{body(`"attributes": {"health": "1"}`), "bodies[1].attributes.health", "want a number"},
	{body(`"attributes": {"squad": {"leder": "self"}}`), "bodies[1].attributes.squad.leder", `did you mean "Leader"`},
	{body(`"attributes": {"squad": {"leader": 0}}`), "bodies[1].attributes.squad.leader", "write its name"},
	{body(`"attributes": {"squad": {"members": ["flor"]}}`), "bodies[1].attributes.squad.members[0]", `did you mean "floor"`},
	{body(`"attributes": {"squad": {"ranks": [1, 256]}}`), "bodies[1].attributes.squad.ranks[1]", "fits uint8"},
	{body(`"attributes": {"squad": {"ranks": [1]}}`), "bodies[1].attributes.squad.ranks", "write 2"},
	{body(`"ticklites": [{}]`), "bodies[1].ticklites[0].kind", "add it"},
	{body(`"ticklites": [{"kind": "bern"}]`), "bodies[1].ticklites[0].kind", `did you mean "burn"`},
	{body(`"ticklites": [{"kind": "burn", "every": 0}]`), "bodies[1].ticklites[0].every", "from 1 to"},
	{body(`"ticklites": [{"kind": "burn", "for": 1, "once": true}]`), "bodies[1].ticklites[0].once", "keep one"},

	{shape(`"radius": 1`), "bodies[1].shapes[0].kind", `as in "kind": "circle"`},
	{shape(`"kind": "rectangle"`), "bodies[1].shapes[0].kind", `"circle", "box"`},
	{shape(`"kind": "circle"`), "bodies[1].shapes[0].radius", "add it"},
	{shape(`"kind": "circle", "radius": 0`), "bodies[1].shapes[0].radius", "use 0.001 to 10000"},
	{shape(`"kind": "circle", "radius": 1, "centre": [0, 0]`), "bodies[1].shapes[0].centre", `did you mean "center"`},
	{shape(`"kind": "circle", "radius": 1000, "density": 1e6`), "bodies[1].shapes[0].density", "change the density"},
	{shape(`"kind": "circle", "radius": 1, "friction": -1`), "bodies[1].shapes[0].friction", "use 0 to 1000"},
	{shape(`"kind": "circle", "radius": 1, "mask": [32]`), "bodies[1].shapes[0].mask[0]", "0 to 31"},
	{shape(`"kind": "box", "size": [1, -1]`), "bodies[1].shapes[0].size", "at least 0.001"},
	{shape(`"kind": "segment", "a": [1, 1], "b": [1, 1]`), "bodies[1].shapes[0].a", "at least 0.001 apart"},
	{shape(`"kind": "polygon", "points": [[0, 0], [1, 1]]`), "bodies[1].shapes[0].points", "3 to 8"},
	{shape(`"kind": "polygon", "points": [[0, 0], [4, 0], [1, 1], [0, 4]]`), "bodies[1].shapes[0].points", "convex"},
}

func TestEveryMistakeGivesFileLineFieldAndRemedy(t *testing.T) {
	for _, m := range mistakes {
		_, err := scene.Parse("s.json", []byte(m.text), game)
		oneLine := regexp.MustCompile(`^s\.json:2:\d+: ` + regexp.QuoteMeta(m.field) + `.+$`)
		if got := fmt.Sprint(err); !oneLine.MatchString(got) || !strings.Contains(got, m.field+": ") || !strings.Contains(got, m.remedy) {
			t.Errorf("%.200s\ngave %s\nwant %s and %q", m.text, got, m.field, m.remedy)
		}
	}
}

func TestWithoutARegistryTheRemedyIsToPassOne(t *testing.T) {
	_, err := scene.Parse("s.json", []byte(body(`"attributes": {"health": 1}`)), nil)
	if !strings.Contains(fmt.Sprint(err), "scene.Registry") {
		t.Errorf("got %v", err)
	}
}

func TestShortTextCannotStandForEndlessData(t *testing.T) {
	type big struct{ Bytes [60_000]uint8 }
	text := top(`"entities": [` + strings.Repeat(`{"attributes": {"big": {}}},`, 2000) + `]`)
	_, err := scene.Parse("s.json", []byte(text), scene.Registry{scene.Attribute(attributes.Define[big]("big"))})
	if !strings.Contains(fmt.Sprint(err), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}

// FuzzParse checks that a scene is either refused with a position, or builds.
func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	for _, m := range mistakes {
		f.Add([]byte(m.text))
	}
	located := regexp.MustCompile(`^(s\.json:(\d+:\d+:| and \d+ more:) .+\n)+$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		loaded, err := scene.Parse("s.json", data, game)
		if err != nil {
			if !located.MatchString(err.Error() + "\n") {
				t.Fatalf("the error lacks a position: %q", err)
			}
			return
		}
		config := loaded.Config()
		config.Logger = slog.New(slog.DiscardHandler)
		s, err := sim.New(config)
		if err != nil {
			t.Fatalf("Parse accepted what sim.New refuses: %v", err)
		}
		if err := s.Close(); err != nil {
			t.Fatal(err)
		}
	})
}
