package abi

import (
	"bytes"
	"errors"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestWritesByNameAreGos(t *testing.T) {
	ball, three := []entity.ID{yardBall}, []entity.ID{yardBare, yardDead, yardBall}
	sameAsGo(t, []twinWrite{
		{"set", func(w access.Writer) {
			for i, id := range three {
				yardHeat.Set(w, id, fixed.Q32(i+1))
			}
		}, func(h Writer) error { return Write(h, Set, "heat", three, wordBytes[int64](1, 2, 3)) }},
		{"strings", func(w access.Writer) {
			label.Name.Set(w, yardBare, "ab")
			label.Name.Set(w, yardDead, "")
			label.Name.Set(w, yardBall, "c")
		}, func(h Writer) error {
			return Write(h, Set, "name", three, []byte("\x02\x00\x00\x00ab\x00\x00\x00\x00\x01\x00\x00\x00c"))
		}},
		{"add", func(w access.Writer) { attributes.Add(w, yardHeat, yardBall, fixed.Max) }, func(h Writer) error { return Write(h, Add, "heat", ball, wordBytes(fixed.Max)) }},
		{"remove", func(w access.Writer) { yardHeat.Remove(w, yardBall) }, func(h Writer) error { return Write(h, Remove, "heat", ball, nil) }},
		{"global", func(w access.Writer) { yardScore.Set(w, 4) }, func(h Writer) error { return WriteJSON(h, Set, "score", 0, "4") }},
		{"add to a global", func(w access.Writer) { attributes.AddGlobal(w, yardScore, -4) }, func(h Writer) error { return WriteJSON(h, Add, "score", 0, "-4") }},
		{"tag", func(w access.Writer) { yardWet.Add(w, yardBare) }, func(h Writer) error { return WriteJSON(h, Set, "state/wet", yardBare, "true") }},
		{"untag", func(w access.Writer) { yardWet.Remove(w, yardBall) }, func(h Writer) error { return Write(h, Remove, "state/wet", ball, nil) }},
		{"link", func(w access.Writer) { yardLink.Add(w, yardBall, yardHero) }, func(h Writer) error { return Write(h, Add, "sees", ball, wordBytes(yardHero)) }},
		{"unlink", func(w access.Writer) { yardLink.Remove(w, yardBall, yardCrate) }, func(h Writer) error { return WriteJSON(h, Remove, "sees", yardBall, `"2v1"`) }},
		{"clear", func(w access.Writer) { yardLink.Clear(w, yardBall) }, func(h Writer) error { return WriteJSON(h, Remove, "sees", yardBall, "") }},
		{"orphan", func(w access.Writer) { yardParent.Remove(w, yardBare) }, func(h Writer) error { return WriteJSON(h, Remove, "parent", yardBare, "null") }},
		{"despawn", func(w access.Writer) { state.Writing(w).Despawn(yardHero) }, func(h Writer) error { return Despawn(h, yardHero) }},
		{"spawn", func(w access.Writer) { yardParent.Set(w, yardBall, w.Spawn()) }, func(h Writer) error {
			var id entity.ID
			err := Spawn(h, &id)
			return errors.Join(err, WriteJSON(h, Set, "parent", yardBall, `"`+id.String()+`"`))
		}},
	})
}

func TestRequirementsAndCuesAreGos(t *testing.T) {
	twinWrite{"require and emit", func(w access.Writer) {
		b := w.(*recordedBatch)
		state.Writing(b).RequireAlive(yardBall)
		yardHeat.Require(b, yardBall, 3)
		yardScore.Require(b, 2)
		yardWet.Require(b, yardBall, false)
		yardBang.Emit(b, yardBall, 9)
	}, func(h Writer) error {
		return errors.Join(RequireAlive(h, yardBall), Write(h, Require, "heat", []entity.ID{yardBall}, wordBytes[int64](3)),
			WriteJSON(h, Require, "score", 0, "2"), WriteJSON(h, Require, "state/wet", yardBall, "false"), Emit(h, "bang", yardBall, wordBytes[int64](9)))
	}}.sameBytes(t, newYard(t, func(*ticklite.Writer) {}))
}

func TestStartGivesAnIDThatCancelTakes(t *testing.T) {
	stepYard(t, newYard(t, func(w *ticklite.Writer) {
		asHost(w, func(handle uint64) {
			h, id, none := Writer(handle), uint64(0), uint64(9)
			err := errors.Join(Start(h, "peek", yardBall, nil, nil, &id), Start(h, "peek", yardDead, nil, nil, &none))
			if _, running := yardPeek.Get(w, ticklite.ID(id)); err != nil || !running || none != 0 {
				t.Errorf("the ids are %d and %d, with error %v", id, none, err)
			}
			if first, second := Cancel(h, id), Cancel(h, id); first != nil || !errors.Is(second, Nothing) {
				t.Errorf("cancelling gave %v and then %v", first, second)
			}
		})
	}), 1)
}

func TestHostDefinedAndSceneDefinedThingsGoByName(t *testing.T) {
	var g Game
	var w World
	var h View
	var id entity.ID
	var heard []byte
	sound := func(problems ...error) {
		t.Helper()
		if err := errors.Join(problems...); err != nil {
			t.Fatal(err)
		}
	}
	sound(GameCreate(&g))
	defer dropHandle(g)
	sound(DefineAttribute(g, "mana", "integer", 1), DefineCommand(g, "cast", "integer cost, id target"), DefineCue(g, "spark", "integer"),
		DefineTicklite(g, "drain", "integer by", &TickliteDef{Methods: Apply, Timing: Timing{Lifetime: 2}}, func(_ uint32, h uint64, _ []Instance, by []byte) int32 {
			heard = askTwice(t, func(out Out[byte]) error { return ReadOrder(View(h), "cast", 1, 0, new(uint32), out) })
			return int32(StatusOf(errors.Join(Write(Writer(h), Add, "mana", []entity.ID{id}, by), Emit(Writer(h), "spark", id, by))))
		}),
		GameScene(g, "scene", []byte(`{"define": {"attributes": {"aim": {"type": "vec"}}}}`)),
		GameSetup(g, func(h Writer) int32 {
			return int32(StatusOf(errors.Join(Spawn(h, &id), WriteJSON(h, Set, "aim", id, "[1, 2]"), StartJSON(h, "drain", id, &Timing{Offset: 1}, `{"by": -3}`, nil))))
		}),
		WorldCreate(g, &Options{Workers: 1}, &w))
	defer dropHandle(w)
	sound(WorldOrder(w, 0, "cast", wordBytes(5, id)), WorldStepTo(w, 4), WorldPin(w, -1, &h))
	mana := askTwice(t, func(out Out[byte]) error { return Get(h, "mana", id, 1, out) })
	aim := askTwice(t, func(out Out[byte]) error { return Column(h, "aim", []entity.ID{id}, out) })
	if !bytes.Equal(mana, wordBytes[int64](-3)) || !bytes.Equal(aim, wordBytes(fixed.Int(1), fixed.Int(2))) || !bytes.Equal(heard, wordBytes(5, id)) {
		t.Errorf("mana is %x, the aim %x and the order %x", mana, aim, heard)
	}
}
