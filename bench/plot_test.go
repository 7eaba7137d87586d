package bench

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/harvester"
)

func TestPlotIsWellFormed(t *testing.T) {
	const name = `<b>&'%d`
	game := gameOf(harvester.System{Name: name, Run: idle, Mode: harvester.Owned, Late: harvester.Drop})
	for _, test := range []struct {
		sweep        Sweep
		lines, rings int
	}{
		{Sweep{Thinks: []Think{Fixed(25 * ms), Fixed(MaxThink)}, Lags: []int{0, 2}, Budget: 0.001}, 12, 6},
		{Sweep{Thinks: []Think{Fixed(0)}, Widths: []int{2}, Lags: []int{0, 2}, Budget: 1e-300}, 3, 3},
		{Sweep{Thinks: []Think{Fixed(MaxThink)}, Widths: []int{2}}, 3, 0},
	} {
		test.sweep.Ticks = 100
		var out strings.Builder
		if err := measure(t, game, test.sweep).WriteSVG(&out); err != nil {
			t.Fatal(err)
		}
		var svg struct {
			Texts []string   `xml:"text"`
			Lines []struct{} `xml:"polyline"`
		}
		text := out.String()
		if err := xml.Unmarshal([]byte(text), &svg); err != nil || !strings.Contains(svg.Texts[0], name) {
			t.Fatalf("got %q, %v", svg.Texts, err)
		}
		rings := strings.Count(text, `fill="none"`) - len(svg.Lines)
		if len(svg.Lines) != test.lines || rings != test.rings || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, `="-`) {
			t.Errorf("got %d lines and %d rings, want %d and %d, all on the page:\n%s", len(svg.Lines), rings, test.lines, test.rings, text)
		}
	}
}
