package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/replay"
)

// count is how often something happened that the soak is there to cause.
type count struct {
	what  string
	times int64
}

// result is what a soak was asked for, and what it found.
type result struct {
	ticks int64
	seed  uint64

	hash               uint64 // of the last tick
	counts             []count
	playing, verifying *series
	leftOver           int // goroutines, once everything is closed

	fileBytes, indexBytes int64
	keyframes             int
}

// soak plays and verifies. An error means that it could not finish: see judge for the rest.
func soak(ctx context.Context, ticks int64, seed uint64) (r *result, err error) {
	r = &result{ticks: ticks, seed: seed, playing: newSeries(ticks), verifying: newSeries(ticks)}
	file, err := os.CreateTemp("", "soak-*.replay")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.Remove(file.Name())) }()
	before := runtime.NumGoroutine()
	if err := errors.Join(r.play(ctx, file), file.Close()); err != nil {
		return nil, fmt.Errorf("playing: %w", err)
	}
	if err := r.verify(ctx, file.Name()); err != nil {
		return nil, fmt.Errorf("verifying: %w", err)
	}
	r.leftOver = leftOver(before, 2*time.Second)
	return r, nil
}

// verify plays every tick of the file, which must end where the game did.
func (r *result) verify(ctx context.Context, path string) (err error) {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	before := liveHeap()
	recording, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, recording.Close()) }()
	r.fileBytes, r.indexBytes, r.keyframes = info.Size(), liveHeap()-before, len(recording.Keyframes)

	config, err := game(r.seed, nil)
	if err != nil {
		return err
	}
	player, err := replay.NewPlayer(recording, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	err = player.FastForward(ctx, cadence.Tick(r.ticks), func(tick cadence.Tick) { r.verifying.note(int64(tick), r.ticks) })
	if hash := player.Sim().Hash(); err == nil && (hash != r.hash || recording.CutOff) {
		return fmt.Errorf("the replay ends in hash %016x (cut off: %t), and the game ended in %016x", hash, recording.CutOff, r.hash)
	}
	return err
}

// judge returns every reason why the soak has failed.
func (r *result) judge() error {
	slack := int64(playingSlack)
	if r.ticks < defaultTicks {
		slack = shortPlayingSlack
	}
	faults := []error{r.playing.judge("playing", slack), r.verifying.judge("verifying", verifyingSlack)}
	if r.leftOver > 0 {
		faults = append(faults, fmt.Errorf("%d goroutines remain after Close", r.leftOver))
	}
	for _, c := range r.counts {
		if c.times == 0 {
			faults = append(faults, fmt.Errorf("there were no %s, so that went untested", c.what))
		}
	}
	return errors.Join(faults...)
}

// print writes Markdown.
func (r *result) print(w io.Writer) {
	fmt.Fprintf(w, "%d ticks, seed %d, %s %s/%s, %d CPUs\n\n", r.ticks, r.seed, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	fmt.Fprint(w, "| What happened | Times |\n| --- | --- |\n")
	for _, c := range r.counts {
		fmt.Fprintf(w, "| %s | %d |\n", c.what, c.times)
	}
	fmt.Fprint(w, "\n| Median (most) by quarter | Warm-up | Second | Third | Fourth |\n| --- | --- | --- | --- | --- |\n")
	row := func(name string, values []int64, unit int64) {
		fmt.Fprintf(w, "| %s |", name)
		for q := range quarters {
			median, most := quarter(values, q)
			fmt.Fprintf(w, " %d (%d) |", median/unit, most/unit)
		}
		fmt.Fprintln(w)
	}
	row("playing: live heap, KiB", r.playing.heap, 1<<10)
	row("playing: goroutines", r.playing.goroutines, 1)
	row("verifying: live heap, KiB", r.verifying.heap, 1<<10)
	row("verifying: goroutines", r.verifying.goroutines, 1)
	fmt.Fprintf(w, "\nGoroutines left after Close: %d.\n", r.leftOver)
	fmt.Fprintf(w, "The replay verifies: %d KiB on disk, with %d keyframes. Open, it holds %d KiB.\n", r.fileBytes>>10, r.keyframes, r.indexBytes>>10)
}
