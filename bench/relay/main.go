// Command relay measures what multiplayer costs, and prints two Markdown tables: the
// bytes that a peer moves, and the rooms that one relay holds.
//
//	go run ./bench/relay
//
// The relay is a second process with one core, on loopback, so that its CPU time is
// counted apart from its peers'. Run it on a quiet machine.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// effort scales the time spent on each figure.
type effort struct {
	rate          int
	settle        time.Duration // before each measurement
	traffic, load time.Duration // of one measurement
	first, most   int           // rooms
	refinements   int
}

func main() {
	small := flag.Bool("small", false, "measure for a moment, to see that everything runs; the figures mean nothing")
	rate := flag.Int("rate", cadence.DefaultRate, "ticks in a second, 10 to 1,000")
	span := flag.Duration("span", 1500*time.Millisecond, "how long each count of rooms is measured, 1s to 10m")
	child := flag.Bool("serve", false, "be the relay, until standard input ends")
	flag.Parse()
	if flag.NArg() > 0 || *rate < 10 || *rate > cadence.MaxRate || *span < time.Second || *span > 10*time.Minute {
		flag.Usage()
		os.Exit(2)
	}
	if *child {
		serve()
		return
	}
	e := effort{rate: *rate, settle: 500 * time.Millisecond, traffic: 4 * time.Second, load: *span, first: 16, most: 1024, refinements: 3}
	if *small {
		e = effort{rate: 20, settle: 100 * time.Millisecond, traffic: 300 * time.Millisecond, load: 300 * time.Millisecond, first: 1, most: 2}
	}
	report(os.Stdout, e)
}

func report(w io.Writer, e effort) {
	fmt.Fprintf(w, "%s %s/%s, %d CPUs, %d Hz\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), e.rate)
	reportTraffic(w, e)
	fmt.Fprintln(w)
	reportCapacity(w, e)
}

// check ends the process, and so the relay, whose standard input closes.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
