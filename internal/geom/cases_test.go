package geom

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

type caseShape struct {
	Kind               string
	A, B, Center, Size fixed.Vec
	Radius, Angle      fixed.Q32
	Points             []fixed.Vec
}

func (s caseShape) hull() Hull {
	switch s.Kind {
	case "circle":
		return Circle(s.Center, s.Radius)
	case "box":
		return Rect(s.Center, s.Size, fixed.Rotation(s.Angle))
	case "polygon":
		return mustPolygon(s.Points...)
	}
	return Capsule(s.A, s.B, s.Radius)
}

type caseBody struct {
	Name     string
	Position fixed.Vec
	Angle    fixed.Q32
	Shapes   []caseShape
}

type caseQuery struct {
	Op                        string
	From, To, Position, Point fixed.Vec
	Radius, Angle, Within     fixed.Q32
	Shape                     caseShape
}

type caseAnswer struct {
	Body               string
	Bodies             []string
	Fraction, Distance fixed.Q32
	Point, Normal      *fixed.Vec
	Inside             bool
}

func (c *caseQuery) answer(bodies []caseBody) (best caseAnswer) {
	for _, body := range bodies {
		h, p := body.Shapes[0].hull(), Pose{body.Position, fixed.Rotation(body.Angle)}
		switch c.Op {
		case "cast":
			ray := NewRay(c.From, sub(c.To, c.From), c.Radius)
			if hit, ok := ray.Cast(&h, p); ok && (best.Body == "" || hit.Fraction < best.Fraction) {
				best = caseAnswer{Body: body.Name, Fraction: hit.Fraction, Point: &hit.Point, Normal: &hit.Normal, Inside: hit.Inside}
			}
		case "overlap":
			if probe := c.Shape.hull(); Overlap(&probe, Pose{c.Position, fixed.Rotation(c.Angle)}, &h, p) {
				best.Bodies = append(best.Bodies, body.Name)
			}
		case "nearest":
			if d, _ := PointDistance(&h, p, c.Point); d <= c.Within && (best.Body == "" || d < best.Distance) {
				best = caseAnswer{Body: body.Name, Distance: d}
			}
		}
	}
	return best
}

func readCases[T any](t *testing.T, name string) (values []T) {
	data, err := os.ReadFile("../../testdata/cases/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var v T
		if err := decoder.Decode(&v); err != nil {
			t.Fatal(err)
		}
		values = append(values, v)
	}
	return values
}

// The reference answers have seven decimals.
func TestReferenceCases(t *testing.T) {
	const tolerance = 1e-6
	scene := readCases[struct{ Bodies []caseBody }](t, "scene.json")[0]
	queries := readCases[caseQuery](t, "queries.jsonl")
	for i, want := range readCases[caseAnswer](t, "answers.jsonl") {
		got := queries[i].answer(scene.Bodies)
		if got.Body != want.Body || !slices.Equal(got.Bodies, want.Bodies) || got.Inside != want.Inside ||
			abs(got.Fraction-want.Fraction) > q(tolerance) || abs(got.Distance-want.Distance) > q(tolerance) ||
			want.Point != nil && !near(*got.Point, *want.Point, tolerance) || want.Normal != nil && !near(*got.Normal, *want.Normal, tolerance) {
			t.Errorf("line %d: got %+v, want %+v", i+1, got, want)
		}
	}
}
