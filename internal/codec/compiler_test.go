package codec_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func refusal[T any]() error {
	_, err := codec.For[T]()
	return err
}

func schemaOf[T any]() *codec.Type { return must(codec.For[T]()).Schema() }

type family struct{ Kids plain.List[family] }

type nest[T any] = [1][1][1][1][1][1][1][1]T

type eight[T any] = struct{ A, B, C, D, E, F, G, H T }

func TestRefusalsNameFieldAndRemedy(t *testing.T) {
	type Burn struct{ Stats struct{ Speed float64 } }
	wantError(t, refusal[Burn](), "Burn.Stats.Speed: float64", "fixed.Q32")
	wantError(t, refusal[struct{ N plain.List[int] }](), "value.N[]: int", "int32 or int64")
	wantError(t, refusal[plain.Grid[uint]](), "uint32")
	wantError(t, refusal[[0]uintptr](), "uint64")
	wantError(t, refusal[complex64](), "fixed.Vec")
	wantError(t, refusal[*int32](), "entity.ID")
	wantError(t, refusal[[]int32](), "plain.List")
	wantError(t, refusal[map[int32]bool](), "plain.Grid")
	wantError(t, refusal[chan bool](), "plain.List")
	wantError(t, refusal[func()](), "tag")
	wantError(t, refusal[any](), "tag")
	wantError(t, refusal[family](), "family.Kids[]", "contains itself")
	wantError(t, refusal[plain.List[struct{}]](), "no data")
	wantError(t, refusal[[codec.MaxSize + 1]bool](), "65536")
	wantError(t, refusal[struct{ A, B [codec.MaxSize/2 + 1]bool }](), "65536")
	wantError(t, refusal[[1]nest[nest[nest[nest[bool]]]]](), "32 levels")
	wantError(t, refusal[eight[eight[eight[eight[bool]]]]](), "4096 fields")
	if a, b := refusal[[codec.MaxSize]bool](), refusal[nest[nest[nest[nest[bool]]]]](); a != nil || b != nil {
		t.Errorf("types at the limits were refused: %v, %v", a, b)
	}
}

func TestSchemaHoldsNoGoTypeNames(t *testing.T) {
	type Level uint8
	type Base struct{ Who entity.ID }
	type Route plain.List[fixed.Vec]
	type unit struct {
		Base
		Level Level
		Route Route
		Turn  fixed.Rot
		Map   plain.Grid[[2]fixed.Q16]
		_     float64
	}
	type shadowed struct {
		Base
		Who string
	}
	for _, test := range [][2]string{
		{schemaOf[unit]().String(), "{Who:id Level:uint8 Route:list<vec> Turn:{Cos:q32 Sin:q32} Map:grid<[2]q16>}"},
		{schemaOf[shadowed]().String(), "{Base:{Who:id} Who:string}"},
		{schemaOf[struct{ L plain.List[bool] }]().String(), "{L:list<bool>}"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}
