package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// scale is how a chart's horizontal lines rise.
type scale uint8

const (
	linear   scale = iota
	doubling       // from a power of two times 10
	shares         // zero, and then powers of ten up to 1
)

// panel is one chart, with its Widths on a logarithmic scale.
type panel struct {
	title     string
	value     func(Trial) (y float64, ok bool)
	scale     scale
	budget    float64
	left, top float64

	widths []int
	grid   []float64 // the values of the horizontal lines, rising and evenly spaced on the page
}

func (p *panel) fit(row []Series) {
	least, most := math.Inf(1), 0.01
	for _, series := range row {
		for _, t := range series.Trials {
			p.widths = append(p.widths, t.Width)
			if y, ok := p.value(t); ok && y > 0 {
				least, most = min(least, y), max(most, y)
			}
		}
	}
	p.widths, p.grid = sortedOr(p.widths), []float64{0}
	switch p.scale {
	case shares:
		least = max(min(least, 0.01, cmp.Or(p.budget, 1)), 1.0/MaxTicks)
		for power := int(math.Floor(math.Log10(least) + 1e-9)); power <= 0; power++ {
			p.grid = append(p.grid, math.Pow10(power))
		}
	case doubling:
		p.grid[0] = 10 * math.Exp2(math.Floor(math.Log2(min(least, most)/10)))
		for len(p.grid) < 2 || p.grid[len(p.grid)-1] < most {
			p.grid = append(p.grid, 2*p.grid[len(p.grid)-1])
		}
	case linear:
		unit := math.Pow10(int(math.Floor(math.Log10(most / 7))))
		steps := []float64{unit, 2 * unit, 5 * unit, 10 * unit, 20 * unit}
		step := steps[slices.IndexFunc(steps, func(step float64) bool { return 7*step >= most })]
		for p.grid[len(p.grid)-1] < most {
			p.grid = append(p.grid, float64(len(p.grid))*step)
		}
	}
}

func (p *panel) x(width int) float64 {
	const inset = 10
	first, last := float64(p.widths[0]), float64(p.widths[len(p.widths)-1])
	if first == last {
		return p.left + panelWidth/2
	}
	return p.left + inset + (panelWidth-2*inset)*math.Log(float64(width)/first)/math.Log(last/first)
}

func (p *panel) y(value float64) float64 {
	lines := value / p.grid[1]
	if p.scale == doubling {
		lines = math.Log2(max(value/p.grid[0], 1))
	} else if p.scale == shares && lines > 1 {
		lines = 1 + math.Log10(lines)
	}
	return p.top + panelHeight*(1-lines/float64(len(p.grid)-1))
}

func (p *panel) draw(c *canvas, row []Series) {
	right, bottom := p.left+panelWidth, p.top+panelHeight
	c.text(p.left, p.top-16, `font-size="13" font-weight="bold"`, p.title)
	for _, value := range p.grid {
		label := fmt.Sprintf("%.5g", value)
		if p.scale == shares {
			label = percent(value)
		}
		c.line(p.left, p.y(value), right, p.y(value), `stroke="#e8e8e8"`)
		c.text(p.left-8, p.y(value)+4, `text-anchor="end" fill="#666"`, label)
	}
	c.line(p.left, bottom, right, bottom, `stroke="#999"`)
	labelled := math.Inf(-1)
	for _, width := range p.widths {
		x, label := p.x(width), fmt.Sprint(width)
		c.line(x, bottom, x, bottom+4, `stroke="#999"`)
		if x-labelled >= float64(digitWidth*(len(label)+1)) {
			c.text(x, bottom+19, `text-anchor="middle" fill="#666"`, label)
			labelled = x
		}
	}
	c.text(p.left+panelWidth/2, bottom+37, `text-anchor="middle" fill="#666"`, "Width (ticks)")
	if p.scale == shares {
		c.line(p.left, p.y(p.budget), right, p.y(p.budget), `stroke="#222" stroke-dasharray="5 4"`)
		c.text(right, p.y(p.budget)-6, `text-anchor="end"`, "budget")
	}
	rings := map[int]int{} // by Width: each is drawn round those before
	for i, series := range row {
		rings[series.Narrowest]++
		p.curve(c, series, colours[i%len(colours)], rings[series.Narrowest])
	}
}

func (p *panel) curve(c *canvas, series Series, colour string, ring int) {
	var points []string
	for _, t := range series.Trials {
		if y, ok := p.value(t); ok {
			points = append(points, fmt.Sprintf("%.1f,%.1f", p.x(t.Width), p.y(y)))
			if c.dot(p.x(t.Width), p.y(y), colour); t.Width == series.Narrowest {
				c.ring(p.x(t.Width), p.y(y), colour, 3+3*ring)
			}
		}
	}
	fmt.Fprintf(c, `<polyline points="%s" fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round" opacity="0.85"/>`+"\n", strings.Join(points, " "), colour)
}
