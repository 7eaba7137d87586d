package bench

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// The plot's layout, in pixels.
const (
	plotWidth    = 1200
	plotMargin   = 32
	headHeight   = 84
	panelWidth   = 312
	panelHeight  = 220
	panelPitch   = 386
	axisWidth    = 52
	legendHeight = 22
	digitWidth   = 8
)

var colours = [MaxThinks]string{"#0072b2", "#e69f00", "#009e73", "#cc3311", "#aa4499", "#56b4e9", "#332288", "#777777"}

// WriteSVG draws the report as one image that needs no other file. Each rate and
// Lag has a row of three charts against Width, with a line for each think time.
func (r Report) WriteSVG(w io.Writer) error {
	var c canvas
	c.text(plotMargin, 40, `font-size="22" font-weight="bold"`, fmt.Sprintf("Cadence of %q", r.System))
	c.text(plotMargin, 62, `fill="#666"`, fmt.Sprintf("Stall budget %s; %s. A ring marks the narrowest Width that meets the budget.", percent(r.Budget), r.conditions()))
	top := float64(headHeight)
	for rest := r.Series; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Rate == rest[0].Rate && rest[n].Lag == rest[0].Lag {
			n++
		}
		top, rest = c.row(top, rest[:n], r.Budget, r.Ticks), rest[n:]
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%.0[2]f" viewBox="0 0 %[1]d %.0[2]f" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">`+"\n"+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%[3]s</svg>\n", plotWidth, top, c.String())
	return err
}

type canvas struct{ strings.Builder }

func (c *canvas) text(x, y float64, style, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" %s>`, x, y, style)
	_ = xml.EscapeText(c, []byte(text)) // a Builder cannot fail
	c.WriteString("</text>\n")
}

func (c *canvas) line(x1, y1, x2, y2 float64, style string) {
	fmt.Fprintf(c, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" %s/>`+"\n", x1, y1, x2, y2, style)
}

func (c *canvas) dot(x, y float64, colour string) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="2.5" fill="%s"/>`+"\n", x, y, colour)
}

func (c *canvas) ring(x, y float64, colour string, radius int) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="%d" fill="none" stroke="%s" stroke-width="1.8"/>`+"\n", x, y, radius, colour)
}

// row draws the series of one rate and Lag, and returns where it ends.
func (c *canvas) row(top float64, row []Series, budget float64, ticks int64) float64 {
	c.line(plotMargin, top, plotWidth-plotMargin, top, `stroke="#ddd"`)
	c.text(plotMargin, top+28, `font-size="16" font-weight="bold"`, fmt.Sprintf("%d Hz, Lag %d", row[0].Rate, row[0].Lag))
	top += 32
	for i, p := range []panel{
		{title: "Observation to effect, p99 (ms)", value: func(t Trial) (float64, bool) { return t.Delay.P99.Seconds() * 1000, t.Blocks > 0 }, scale: doubling},
		{title: "Tick lateness, p99 (ms)", value: func(t Trial) (float64, bool) { return t.Lateness.P99.Seconds() * 1000, true }},
		{title: "Ticks stalled or missed", value: func(t Trial) (float64, bool) { return t.Stalled + t.Missed, true }, scale: shares, budget: budget},
	} {
		p.left, p.top = float64(plotMargin+axisWidth+i*panelPitch), top+40
		if p.fit(row); len(p.widths) > 0 {
			p.draw(c, row)
		} else if i == 0 {
			top -= panelHeight + 80
		}
	}
	top += panelHeight + 100
	for i, series := range row {
		colour := colours[i%len(colours)]
		c.line(plotMargin, top-4, plotMargin+28, top-4, `stroke-width="2" stroke="`+colour+`"`)
		c.dot(plotMargin+14, top-4, colour)
		c.text(plotMargin+38, top, `font-weight="bold"`, series.Think.String())
		c.text(plotMargin+240, top, "", series.answer(ticks))
		top += legendHeight
	}
	return top
}
