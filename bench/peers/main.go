// Command peers measures Shadowtick against cp.Space, plain Go and itself, and
// prints each ratio beside its goal, as a Markdown table.
//
//	go run ./bench/peers               every row
//	go run ./bench/peers -rows pile    those that match a regular expression
//
// The two sides of a ratio take turns within one run, so that a machine which
// speeds up or slows down affects both alike. Run it on a quiet machine.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
)

// effort scales the scenes and the time spent on each.
type effort struct {
	shrink int // divides every count of bodies, ticklites and warm-up ticks
	turns  int
	soak   int // ticks over which memory must stay flat
}

func (e effort) of(n int) int { return max(n/e.shrink, 2) }

func main() {
	match := flag.String("rows", "", "measure only the rows that match this regular expression")
	small := flag.Bool("small", false, "use tiny scenes, to see that everything runs; the figures mean nothing")
	turns := flag.Int("turns", 31, "turns that each side of a ratio takes, 1 to 10,000")
	soak := flag.Int("soak", 2000, "ticks over which memory is watched, 1 to 100,000,000")
	flag.Parse()
	pattern, err := regexp.Compile("(?i)" + *match)
	if err != nil || flag.NArg() > 0 || *turns < 1 || *turns > 10_000 || *soak < 1 || *soak > 100_000_000 {
		if err != nil {
			fmt.Fprintln(os.Stderr, "-rows:", err)
		}
		flag.Usage()
		os.Exit(2)
	}
	e := effort{shrink: 1, turns: *turns, soak: *soak}
	if *small {
		e = smallEffort()
	}
	if report(os.Stdout, pattern, e) == 0 {
		fmt.Fprintf(os.Stderr, "no row matches %q: -small lists them quickly\n", *match)
		os.Exit(2)
	}
}

func smallEffort() effort { return effort{shrink: 50, turns: 1, soak: 20} }

// report prints the rows that match as each is measured, and returns their count.
func report(w io.Writer, pattern *regexp.Regexp, e effort) int {
	rows := slices.Concat(stepRows(), workerRows(), queryRows(), tickliteRows(), historyRows(), idleRows(), pacingRows(), growthRows(), memoryRows())
	rows = slices.DeleteFunc(rows, func(r row) bool { return !pattern.MatchString(r.name) })
	if len(rows) == 0 {
		return 0
	}
	fmt.Fprintf(w, "%s %s/%s, %d CPUs\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	fmt.Fprint(w, "| Measure | Result | Goal | Aim | Reaches | Detail |\n| --- | --- | --- | --- | --- | --- |\n")
	for _, r := range rows {
		t := &trial{effort: e}
		result := r.measure(t)
		t.close()
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", r.name, figure(result.value), r.goal.judge(result.value), result.detail)
		runtime.GC()
	}
	return len(rows)
}
