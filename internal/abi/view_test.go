package abi

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestPinningCountsBackFromTheLatestAndEndsWithTheWorld(t *testing.T) {
	s := stepYard(t, newYard(t, func(*ticklite.Writer) {}), 3)
	w, err := newWorld(&plan{}, s, 0)
	if err != nil {
		t.Fatal(err)
	}
	var h View
	for asked, want := range map[cadence.Tick]cadence.Tick{-1: 3, -3: 1, -9: 0, 2: 2} {
		var tick cadence.Tick
		var hash uint64
		v, _ := s.PinAt(want)
		if err := WorldPin(w.handle, asked, &h); err != nil || ViewTick(h, &tick, &hash) != nil || tick != want || hash != v.Hash() {
			t.Errorf("pinning %d gave tick %d, hash %x and error %v", asked, tick, hash, err)
		}
		v.Release()
	}
	refusedWith(t, WorldPin(w.handle, 4, &h), Invalid, "cannot pin")
	refusedWith(t, WorldPin(w.handle, -1<<63, &h), Invalid, "cannot trail")
	dropHandle(w.handle)
	refusedWith(t, ViewTick(h, new(cadence.Tick), nil), BadHandle, "no longer")
}

func TestValuesReadByNameAsInGo(t *testing.T) {
	h, v := yardView(t, stepYard(t, newYard(t, func(w *ticklite.Writer) {
		attributes.Add(w, yardHeat, yardBall, fixed.One)
		asHost(w, func(h uint64) {
			got := askTwice(t, func(out Out[byte]) error { return Get(View(h), "heat", yardBall, 0, out) })
			if !bytes.Equal(got, wordBytes(yardHeat.Get(w, yardBall))) {
				t.Errorf("a writer reads %x, and not its own write", got)
			}
		})
	}), 3))
	for _, c := range []struct {
		name string
		id   entity.ID
		ago  uint32
		data []byte
		json string
	}{
		{"heat", yardBall, 0, wordBytes(fixed.Int(6)), "6"},
		{"heat", yardBall, 2, wordBytes(yardHeat.At(v, yardBall, 1)), "4"},
		{"score", 0, 0, make([]byte, 8), "0"},
		{"state/wet", yardBall, 0, []byte{1}, "true"},
		{"sees", yardBall, 0, append([]byte{1, 0, 0, 0}, wordBytes(yardCrate)...), `["2v1"]`},
		{"parent", yardBare, 0, wordBytes(yardHero), `"3v1"`},
	} {
		data := askTwice(t, func(out Out[byte]) error { return Get(h, c.name, c.id, c.ago, out) })
		json := askTwice(t, func(out Out[byte]) error { return GetJSON(h, c.name, c.id, c.ago, out) })
		if !bytes.Equal(data, c.data) || string(json) != c.json+"\x00" {
			t.Errorf("%s is %x and %q, want %x and %q", c.name, data, json, c.data, c.json)
		}
	}
	out := Out[byte]{make([]byte, 64), new(uint32)}
	refusedWith(t, Get(h, "heat", yardBare, 0, out), Nothing, "")
	refusedWith(t, Get(h, "heat", 1<<64-1, 0, out), Nothing, "")
	refusedWith(t, Get(h, "heat", yardBall, 3, out), Invalid, "lookback is 2")
	refusedWith(t, Get(h, "state/wet", yardBall, 1, out), Invalid, "lookback is 0")
	refusedWith(t, Column(h, "hear", nil, out), Invalid, `"heat"`)
	refusedWith(t, Holders(h, "score", Out[entity.ID]{Needed: out.Needed}), Invalid, "global")
	refusedWith(t, ExportJSON(h, yardDead, out), Nothing, "")
	refusedWith(t, Alive(h, yardDead), Nothing, "")

	var found entity.ID
	refusedWith(t, Find(h, "", &found), Nothing, "")
	if err := errors.Join(Alive(h, yardBall), Find(h, "crate", &found)); err != nil || found != yardCrate {
		t.Errorf("found %v, with error %v", found, err)
	}
	if got := askTwice(t, func(out Out[entity.ID]) error { return Entities(h, out) }); !slices.Equal(got, slices.Collect(v.Entities())) {
		t.Errorf("the entities are %v", got)
	}
	if got := askTwice(t, func(out Out[entity.ID]) error { return Holders(h, "heat", out) }); !slices.Equal(got, []entity.ID{yardBall, yardCrate}) {
		t.Errorf("the holders are %v", got)
	}
	ids := []entity.ID{yardCrate, yardDead, yardBall}
	for name, want := range map[string][]byte{"heat": wordBytes(fixed.Int(4), 0, fixed.Int(6)), "state/wet": {0, 0, 1}, "name": []byte("\x05\x00\x00\x00crate\x00\x00\x00\x00\x00\x00\x00\x00")} {
		if got := askTwice(t, func(out Out[byte]) error { return Column(h, name, ids, out) }); !bytes.Equal(got, want) {
			t.Errorf("the column of %s is %x, want %x", name, got, want)
		}
	}
	for id, only := range map[entity.ID][]entity.ID{0: nil, yardBall: {yardBall}} {
		want, err := document.Export(v, document.Options{Only: only, LiveIDs: true})
		if got := askTwice(t, func(out Out[byte]) error { return ExportJSON(h, id, out) }); err != nil || string(got) != string(want)+"\x00" {
			t.Errorf("the export of %v is %s, want %s and %v", id, got, want, err)
		}
	}
}

func TestInputsCountBackFromTheReadersOwnStep(t *testing.T) {
	check := func(h View, latest uint64) {
		for ago := range uint32(3) {
			var held Held
			var absent Held
			var player uint32
			step := latest - uint64(ago)
			err := errors.Join(ReadHeld(h, 1, ago, &held), ReadHeld(h, 0, ago, &absent))
			if err != nil || held != (Held{Buttons: step, Sticks: [4]fixed.Vec{3: {X: 1}}}) || absent.Absent != uint32(step%2) {
				t.Errorf("%d steps before %d they held %+v and %+v, with error %v", ago, latest, held, absent, err)
			}
			bid := askTwice(t, func(out Out[byte]) error { return ReadOrder(h, "bid", ago, 1, &player, out) })
			if !bytes.Equal(bid, wordBytes(step)) || player != 1 {
				t.Errorf("%d steps before %d player %d bid %x", ago, latest, player, bid)
			}
		}
		out := Out[byte]{Needed: new(uint32)}
		refusedWith(t, ReadOrder(h, "bid", 0, 1<<32-1, new(uint32), out), Nothing, "")
		refusedWith(t, ReadOrder(h, "bud", 0, 0, new(uint32), out), Invalid, "bud")
		refusedWith(t, ReadHeld(h, 0, 4, new(Held)), Invalid, "InputLookback")
		refusedWith(t, ReadHeld(h, 256, 0, new(Held)), Invalid, "no player 256")
	}
	s := newYard(t, func(w *ticklite.Writer) {
		if w.Tick() == 4 {
			asHost(w, func(h uint64) { check(View(h), 5) })
		}
	})
	for step := int64(1); step <= 5; step++ {
		input := ticklite.Input{Held: ticklite.Held{Buttons: uint64(step), Sticks: [4]fixed.Vec{3: {X: 1}}}, Orders: []ticklite.Order{yardBid.Order(0), yardBid.Order(step)}}
		if err := s.Step(ticklite.Input{Absent: step%2 == 1}, input); err != nil {
			t.Fatal(err)
		}
	}
	h, _ := yardView(t, s)
	check(h, 5)
}
