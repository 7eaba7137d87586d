package main

import (
	"fmt"
	"math"
	"strconv"
)

// row is one line of the report.
type row struct {
	name    string
	goal    goal
	measure func(*trial) result
}

type result struct {
	value  float64
	detail string
}

// goal is what a row must reach, and what it aims for. A row without one is
// there for context.
type goal struct {
	must, aim float64
	// sign is 1 if lower is better, -1 if higher is, and 0 for no goal.
	sign float64
}

func atMost(must, aim float64) goal  { return goal{must, aim, 1} }
func atLeast(must, aim float64) goal { return goal{must, aim, -1} }

// judge returns three cells: the goal, the aim, and which of them a value reaches.
func (g goal) judge(value float64) string {
	if g.sign == 0 {
		return " | | "
	}
	verdict, bound := "**neither**", "≤"
	if g.sign < 0 {
		bound = "≥"
	}
	if g.sign*value <= g.sign*g.aim {
		verdict = "aim"
	} else if g.sign*value <= g.sign*g.must {
		verdict = "goal"
	}
	return fmt.Sprintf("%s %g | %g | %s", bound, g.must, g.aim, verdict)
}

// figure rounds to three significant digits, without an exponent.
func figure(value float64) string {
	if value == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Sprint(value)
	}
	return strconv.FormatFloat(value, 'f', max(0, 2-int(math.Floor(math.Log10(math.Abs(value))))), 64)
}

func duration(seconds float64) string {
	if seconds >= 1e-3 {
		return figure(seconds*1e3) + " ms"
	}
	return figure(seconds*1e6) + " µs"
}
