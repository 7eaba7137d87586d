package codec_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func TestDiffNamesFields(t *testing.T) {
	c, a, b := must(codec.For[rich]()), sample(), sample()
	b.Name, b.Pair[1].small = "elf", -3
	b.Path = plain.ListOf(fixed.Vec{X: 2 << 32, Y: -1 << 30}, fixed.Vec{})
	b.Items = plain.List[item]{}
	b.Map = b.Map.With(plain.Pt(12, 40), 0).With(plain.Pt(99, 1), 4)
	b.Units = plain.NewGrid[item](3, 3)
	want := []codec.Difference{
		{Path: "Name", A: `"orc"`, B: `"elf"`},
		{Path: "Path[0].X", A: "1", B: "2"},
		{Path: "Path[1]", A: "null", B: "[0,0]"},
		{Path: "Items[0]", A: `{"Who":"3v2","Name":"axe","Ok":true}`, B: "null"},
		{Path: "Map[99,1]", A: "0", B: "4"},
		{Path: "Map[12,40]", A: "7", B: "0"},
		{Path: "Units.size", A: "[3,2]", B: "[3,3]"},
		{Path: "Pair[1].small", A: "0", B: "-3"},
	}
	first, second := c.Append(nil, &a), c.Append(nil, &b)
	for limit := range len(want) + 2 {
		if got, err := codec.Diff(c.Schema(), first, second, limit); err != nil || !slices.Equal(got, want[:min(limit, len(want))]) {
			t.Errorf("limit %d: got %v, %v", limit, got, err)
		}
	}
	if got, err := codec.Diff(c.Schema(), first, first, 9); got != nil || err != nil {
		t.Errorf("equal values gave %v, %v", got, err)
	}
	_, err := codec.Diff(c.Schema(), first, second[:len(second)-1], 9)
	wantError(t, err, "second value: Pair")
}
