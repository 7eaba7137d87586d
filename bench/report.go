package bench

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// Report is the result of a sweep. It prints as a table, and encodes as JSON.
type Report struct {
	System   string  `json:"system"`
	RealTime bool    `json:"realtime"`
	Ticks    int64   `json:"ticks"`
	Seed     uint64  `json:"seed,string"`
	Budget   float64 `json:"budget"`
	// Incomplete says that the sweep was interrupted, or failed.
	Incomplete bool     `json:"incomplete"`
	Series     []Series `json:"series"`
}

// Series is the trials at one rate, Lag and think time.
type Series struct {
	Rate  int   `json:"rate"`
	Lag   int   `json:"lag"`
	Think Think `json:"think"`
	// Narrowest is the least Width whose whole trial met the budget, or 0 if none did.
	Narrowest int `json:"narrowest_width"`
	// Skipped lists the Widths that are not above the Lag.
	Skipped []int `json:"skipped_widths,omitempty"`
	// Trials are in order of Width.
	Trials []Trial `json:"trials"`
}

// Trial is the figures of one run.
type Trial struct {
	Width int `json:"width"`
	// Ticks is fewer than the report's if the trial was cut short.
	Ticks int64 `json:"ticks"`
	// Blocks counts those issued, which are the samples of Delay and Think.
	Blocks int `json:"blocks"`
	// Delay is from the moment that the state which a window sees exists, to the
	// moment that the state with its block does.
	Delay Spread `json:"delay"`
	// Lateness is from when the pacer had a tick due, to when its step passed the gate.
	Lateness Spread `json:"lateness"`
	// Think is the time that windows took.
	Think Spread `json:"think"`
	// Stalled is the share of ticks that waited for the system, and Missed the share
	// that went without its block, under Drop or Defer. Neither can pass 1/Width.
	Stalled float64 `json:"stalled"`
	Missed  float64 `json:"missed"`
	// Speed is game time over clock time: below 1 once the pacer gives up catching up.
	Speed float64 `json:"speed"`
}

// Spread is the median, 99th percentile and greatest of some times, or zero for none.
type Spread struct {
	P50 time.Duration `json:"p50_ns"`
	P99 time.Duration `json:"p99_ns"`
	Max time.Duration `json:"max_ns"`
}

// String returns a table for each series, and then the narrowest Widths.
func (r Report) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "System %q: %s. Times are in ms.\n", r.System, r.conditions())
	for _, series := range r.Series {
		fmt.Fprintf(&out, "\n%d Hz, Lag %d, think %v\n", series.Rate, series.Lag, series.Think)
		if len(series.Skipped) > 0 {
			fmt.Fprintf(&out, "  skipped, as not above the Lag: Width %s\n", strings.Trim(fmt.Sprint(series.Skipped), "[]"))
		}
		if len(series.Trials) > 0 {
			r.writeTrials(&out, series)
		}
	}
	fmt.Fprintf(&out, "\nNarrowest Width with at most %s of ticks stalled or missed\n", percent(r.Budget))
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, series := range r.Series {
		fmt.Fprintf(table, "  %d Hz\tLag %d\t%v\t%s\n", series.Rate, series.Lag, series.Think, series.answer(r.Ticks))
	}
	_ = table.Flush() // a Builder cannot fail
	return out.String()
}

func (r Report) conditions() string {
	clock := "on a simulated clock"
	if r.RealTime {
		clock = "in real time"
	}
	text := fmt.Sprintf("trials of %d ticks %s, seed %d", r.Ticks, clock, r.Seed)
	if r.Incomplete {
		text += "; the sweep is incomplete"
	}
	return text
}

func (r Report) writeTrials(out *strings.Builder, series Series) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Width\tdelay p50\tp99\tmax\tlate p50\tp99\tmax\tthink p99\tstalled\tmissed\tspeed\t")
	for _, t := range series.Trials {
		delay, think, note := t.Delay.columns(), millis(t.Think.P99), ""
		if t.Blocks == 0 {
			delay, think = "-\t-\t-", "-"
		}
		if t.Width == series.Narrowest {
			note = "  < narrowest"
		} else if t.Ticks < r.Ticks {
			note = fmt.Sprintf("  only %d ticks", t.Ticks)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\t%.2f\t%s\n",
			t.Width, delay, t.Lateness.columns(), think, percent(t.Stalled), percent(t.Missed), t.Speed, note)
	}
	_ = table.Flush() // a Builder cannot fail
}

// answer names the narrowest Width, given the ticks of a whole trial.
func (s Series) answer(ticks int64) string {
	for _, t := range s.Trials {
		// Only one tick in Width can stall, so a loose budget admits a system that is always late.
		lateWindows := min((t.Stalled+t.Missed)*float64(t.Width), 1)
		switch {
		case t.Width != s.Narrowest:
		case t.Blocks == 0:
			return fmt.Sprintf("Width %d, at which no block was issued", t.Width)
		case lateWindows >= 0.25:
			return fmt.Sprintf("Width %d, but %s of its windows are late: set a lower budget", t.Width, percent(lateWindows))
		default:
			return fmt.Sprintf("Width %d, with a delay of %s ms at p99", t.Width, millis(t.Delay.P99))
		}
	}
	if len(s.Trials) == 0 {
		return "none: no Width is above the Lag"
	}
	last := s.Trials[len(s.Trials)-1]
	if last.Ticks < ticks {
		return fmt.Sprintf("not known: the sweep ended at Width %d", last.Width)
	}
	return fmt.Sprintf("none of those tried, up to Width %d", last.Width)
}

func (s Spread) columns() string { return millis(s.P50) + "\t" + millis(s.P99) + "\t" + millis(s.Max) }

func millis(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }

// percent keeps three digits, so that one stall never shows as none.
func percent(share float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", 100*share), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
}
