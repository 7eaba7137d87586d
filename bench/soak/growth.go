package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"
)

const (
	// A run is sampled evenly, and judged by quarters. The first is the warm-up.
	quarters       = 4
	mostSamples    = 1000
	ticksPerSample = 500 // at least

	goroutineSlack = 2

	// By how many percent the heap may grow. Under pins and rollbacks the store's spare pages
	// come and go by megabytes, and a short run has too few samples to even that out.
	playingSlack      = 5
	shortPlayingSlack = 40 // for a run below defaultTicks
	verifyingSlack    = 5
)

// series is what a run used, sample by sample.
type series struct{ heap, goroutines []int64 }

// newSeries has room for a whole run, so that it does not itself grow.
func newSeries(ticks int64) *series {
	samples := min(ticks/ticksPerSample, mostSamples)
	return &series{make([]int64, 0, samples), make([]int64, 0, samples)}
}

// note takes the samples that are due after some of a run's ticks.
func (s *series) note(done, ticks int64) {
	for int64(len(s.heap)) < done*int64(cap(s.heap))/ticks {
		s.heap = append(s.heap, liveHeap())
		s.goroutines = append(s.goroutines, int64(runtime.NumGoroutine()))
	}
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool keeps its contents through one collection
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

// quarter returns the median and the most of a quarter of some samples, counting from 0.
// The median ignores what is only in flight, such as a keyframe on its way to the file.
func quarter(values []int64, q int) (median, most int64) {
	part := slices.Sorted(slices.Values(values[q*len(values)/quarters : (q+1)*len(values)/quarters]))
	return part[len(part)/2], part[len(part)-1]
}

// growth returns the median of the first quarter after the warm-up, and how far any later one is above it.
func growth(values []int64) (base, most int64) {
	base, _ = quarter(values, 1)
	for q := 2; q < quarters; q++ {
		median, _ := quarter(values, q)
		most = max(most, median-base)
	}
	return base, most
}

// judge returns what grew.
func (s *series) judge(phase string, heapPercent int64) (err error) {
	if base, grown := growth(s.heap); grown > base*heapPercent/100 {
		err = fmt.Errorf("%s: the live heap grew from %d to %d KiB after the warm-up, and %d%% is allowed", phase, base>>10, (base+grown)>>10, heapPercent)
	}
	if _, grown := growth(s.goroutines); grown > goroutineSlack {
		err = errors.Join(err, fmt.Errorf("%s: goroutines grew by %d after the warm-up, and %d are allowed", phase, grown, goroutineSlack))
	}
	return err
}

// leftOver returns how many goroutines there are above a count. One that has
// reported its end may still be on its way out, so they get some time.
func leftOver(before int, patience time.Duration) int {
	for end := time.Now().Add(patience); runtime.NumGoroutine() > before && time.Now().Before(end); {
		time.Sleep(time.Millisecond)
	}
	return max(runtime.NumGoroutine()-before, 0)
}
