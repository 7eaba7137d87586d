package geom

import (
	"fmt"
	"math"
	"testing"
)

func TestDistanceAgainstOracle(t *testing.T) {
	forPairs(t, 10000, func(p *pair) string {
		a, b := regionOf(&p.a, p.pa), regionOf(&p.b, p.pb)
		want, gap := b.minus(a).distance(0), Distance(&p.a, p.pa, &p.b, p.pb)
		overlap := Overlap(&p.a, p.pa, &p.b, p.pb)
		switch {
		case math.Abs(gap.Distance.Float64()-max(want, 0)) > p.tolerance || !isUnit(gap.Normal):
			return fmt.Sprintf("got %v, want %v", gap, want)
		case overlap != (gap.Distance == 0) || overlap != Overlap(&p.b, p.pb, &p.a, p.pa) || !overlap && want == 0 && p.exact():
			return fmt.Sprintf("Overlap = %v at %v", overlap, want)
		case overlap:
			return ""
		case math.Abs(a.distance(float(gap.PointA))) > p.tolerance || math.Abs(b.distance(float(gap.PointB))) > p.tolerance:
			return fmt.Sprintf("%v is off the surfaces", gap)
		case !near(advance(gap.PointA, gap.Normal, gap.Distance), gap.PointB, p.tolerance):
			return fmt.Sprintf("%v does not add up", gap)
		}
		return ""
	})
}

func TestPointDistanceAgainstOracle(t *testing.T) {
	forPairs(t, 10000, func(p *pair) string {
		g, point, speck := regionOf(&p.b, p.pb), p.pa.Position, disc(0)
		want := max(g.distance(float(point)), 0)
		got, closest := PointDistance(&p.b, p.pb, point)
		if math.Abs(got.Float64()-want) > p.tolerance || !near(closest, point, want+p.tolerance) ||
			g.distance(float(closest)) > p.tolerance || (got == 0) != Overlap(&p.b, p.pb, &speck, p.pa) {
			return fmt.Sprintf("got %v at %v, want %v", got, closest, want)
		}
		return ""
	})
}
