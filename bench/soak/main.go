// Command soak plays the arena for a long time with churn, rollbacks and late
// systems, and then verifies its replay. It exits with 1 if memory or goroutines
// grow, the replay differs, or any of those disturbances did not happen.
//
//	go run ./bench/soak           a million ticks
//	go run ./bench/soak -small    a few seconds' worth
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
)

const (
	defaultTicks = 1_000_000
	minTicks     = 20_000
	maxTicks     = 1_000_000_000
)

func main() {
	ticks := flag.Int64("ticks", defaultTicks, "ticks to play, 20,000 to 1,000,000,000")
	seed := flag.Uint64("seed", 1, "key for the game, the inputs and the rollbacks")
	small := flag.Bool("small", false, "play the fewest ticks, which finds only a gross leak")
	flag.Parse()
	if flag.NArg() > 0 || *ticks < minTicks || *ticks > maxTicks {
		flag.Usage()
		os.Exit(2)
	}
	if *small {
		*ticks = minTicks
	}
	if err := run(*ticks, *seed); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func run(ticks int64, seed uint64) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // so that the replay is removed
	defer stop()
	r, err := soak(ctx, ticks, seed)
	if err != nil {
		return err
	}
	r.print(os.Stdout)
	return r.judge()
}
