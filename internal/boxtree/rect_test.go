package boxtree

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

const metre = 1 << 32

func vec(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.Q32(x * metre), Y: fixed.Q32(y * metre)} }

func boxAt(x, y, halfX, halfY float64) geom.Box {
	return geom.Box{Min: vec(x-halfX, y-halfY), Max: vec(x+halfX, y+halfY)}
}

func overlap(a, b geom.Box, slack fixed.Q32) bool {
	return a.Min.X <= b.Max.X+slack && b.Min.X <= a.Max.X+slack && a.Min.Y <= b.Max.Y+slack && b.Min.Y <= a.Max.Y+slack
}

func TestRectsAgreeWithBoxesOnWholeMetres(t *testing.T) {
	var boxes []geom.Box
	for i := range 81 {
		x, y := float64(i%3-2), float64(i/3%3-2)
		boxes = append(boxes, geom.Box{Min: vec(x, y), Max: vec(x+float64(i/9%3), y+float64(i/27))})
	}
	for _, a := range boxes {
		for _, b := range boxes {
			if got := Quantize(a).Overlaps(Quantize(b)); got != overlap(a, b, 0) {
				t.Fatalf("%v overlaps %v: got %v", a, b, got)
			}
			want := a.Min.X <= b.Min.X && a.Min.Y <= b.Min.Y && a.Max.X >= b.Max.X && a.Max.Y >= b.Max.Y
			if got := Quantize(a).Contains(Quantize(b)); got != want {
				t.Fatalf("%v contains %v: got %v", a, b, got)
			}
		}
	}
}

func TestQuantizeRoundsOutward(t *testing.T) {
	got := Quantize(geom.Box{Min: fixed.Vec{X: -1, Y: 1}, Max: fixed.Vec{X: -1, Y: 1}})
	if want := (Rect{left: origin + 1, right: origin, down: origin, up: origin + 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQuantizeClamps(t *testing.T) {
	least, most := fixed.Vec{X: math.MinInt64, Y: math.MinInt64}, fixed.Vec{X: math.MaxInt64, Y: math.MaxInt64}
	all := Quantize(geom.Box{Min: least, Max: most})
	for _, p := range []fixed.Vec{least, {}, most} {
		r := Quantize(geom.Box{Min: p, Max: p})
		if !all.Contains(r) || r.Contains(all) || !all.Overlaps(r) || !r.Overlaps(r) {
			t.Errorf("the point %v became %v", p, r)
		}
	}
	if all.Overlaps(Rect{}) {
		t.Error("the zero Rect is not empty")
	}
}

func TestHoldsAgreesWithContains(t *testing.T) {
	const quantum = 1 << quantumShift
	inner := boxAt(-1, 2, 3, 3)
	r := Quantize(inner)
	for side := range 4 {
		for _, by := range []fixed.Q32{-quantum - 1, -quantum, -1, 0, 1, quantum, quantum + 1} {
			b := inner
			*[]*fixed.Q32{&b.Min.X, &b.Min.Y, &b.Max.X, &b.Max.Y}[side] += by
			if got := r.Holds(&b); got != r.Contains(Quantize(b)) {
				t.Errorf("side %d moved by %d: got %v", side, by, got)
			}
		}
	}
}
