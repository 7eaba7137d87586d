package plain_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/plain"
)

type level struct {
	Tiles plain.List[uint8]
	Doors plain.List[plain.Point]
	Walls plain.Grid[bool]
}

func TestJSONRoundTrips(t *testing.T) {
	const want = `{"Tiles":[1,2],"Doors":[],"Walls":{"width":9,"height":4,"cells":[[8,3,true]]}}`
	got, err := json.Marshal(level{Tiles: plain.ListOf[uint8](1, 2), Walls: plain.NewGrid[bool](9, 4).With(plain.Pt(8, 3), true)})
	if string(got) != want {
		t.Fatalf("got %s, %v", got, err)
	}
	var back level
	if err := json.Unmarshal(got, &back); err != nil || back.Tiles.At(1) != 2 || !back.Walls.At(plain.Pt(8, 3)) {
		t.Errorf("got %v, %v", back, err)
	}
}

func TestBadJSONChangesNothing(t *testing.T) {
	v := level{Tiles: plain.ListOf[uint8](7)}
	err := json.Unmarshal([]byte(`{"Doors":null,"Tiles":[1,256]}`), &v)
	if err == nil || !strings.Contains(err.Error(), "[1]: want") || v.Tiles.String() != "[7]" {
		t.Errorf("got %v, %v", v, err)
	}
	if _, err := json.Marshal(plain.ListOf(1)); err == nil || !strings.Contains(err.Error(), "int32") {
		t.Errorf("a list of int gave %v", err)
	}
}
