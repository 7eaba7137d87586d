package ticklite_test

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type badge struct{ N int8 }

func (*badge) Apply(*ticklite.Writer) {}

func TestOwnedByListsOneKindInOrderOfCreation(t *testing.T) {
	badges, medals := ticklite.Define[badge]("badge"), ticklite.Define[badge]("medal")
	config := sim.Config{Definitions: []sim.Definition{badges, medals}, Setup: func(w *ticklite.Writer) {
		a, b := w.Spawn(), w.Spawn()
		badges.Add(w, badge{1}, ticklite.Owner(a))
		badges.Add(w, badge{2}, ticklite.Owner(b))
		medals.Add(w, badge{3}, ticklite.Owner(a))
		badges.Add(w, badge{4}, ticklite.Owner(a), ticklite.For(3))
		badges.Add(w, badge{5}, ticklite.Owner(a))
	}}
	expect := func(r access.Reader, owner entity.ID, want string) {
		t.Helper()
		got := ""
		for id, b := range badges.OwnedBy(r, owner) {
			got += fmt.Sprint(id, b)
		}
		if got != want {
			t.Errorf("%v owns %s, want %s", owner, got, want)
		}
	}
	s := rig.New(t, config)
	realm, err := s.Realm(2)
	if err != nil {
		t.Fatal(err)
	}
	rig.Steps(t, s, 3)
	expect(rig.Pin(t, s), 1, "1 {1}5 {5}")
	expect(rig.Pin(t, s), 2, "")

	file, err := s.Save()
	if err == nil {
		_, err = s.Load(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	past, err := realm.Pin()
	if err != nil {
		t.Fatal(err)
	}
	defer past.Release()
	expect(past, 1, "1 {1}4 {4}5 {5}")
	expect(rig.Pin(t, s), 1, "1 {1}5 {5}")
}
