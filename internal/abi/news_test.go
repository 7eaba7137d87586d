package abi

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestNewsKeepsItsFieldNames(t *testing.T) {
	got, err := newsOf(lockstep.Event{
		Kind: lockstep.Resumed, Tick: 9, Seat: -1, Delay: 2, Seats: []int{0, 3}, Tie: true, System: "ai",
		Orders: []ticklite.Order{{Command: "build"}}, Err: errors.New("why"),
		Report: &save.Desync{Tick: 9, Differences: []save.Difference{{Fragment: "f", Ticklite: "k", ID: 4, System: "s", Field: "n", A: "1", B: "2"}}},
	})
	const want = `{"kind":"resumed","text":"resumed","tick":9,"seat":-1,"delay":2,"seats":[0,3],"tie":true,"system":"ai","orders":["build"],` +
		`"report":{"tick":9,"earliest":false,"differences":[{"fragment":"f","ticklite":"k","id":4,"system":"s","field":"n","a":"1","b":"2"}]},"error":"why"}`
	if got != want || err != nil {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}

func TestTheGuideHasEveryKindOfNews(t *testing.T) {
	guide, err := os.ReadFile("../../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	example, err := newsOf(lockstep.Event{Kind: lockstep.Desynced, Tick: 90, Seats: []int{1}, Tie: true})
	if err != nil || !strings.Contains(string(guide), example) {
		t.Errorf("the guide lacks %s: %v", example, err)
	}
	for kind := lockstep.Welcomed; !strings.HasPrefix(kind.String(), "kind "); kind++ {
		if !strings.Contains(string(guide), "`"+kind.String()+"`") {
			t.Errorf("the guide lacks %q", kind)
		}
	}
}
