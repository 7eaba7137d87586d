package main

import (
	"strings"
	"testing"
)

// sound is a result that rises through its warm-up, and then is flat but for spikes.
func sound() *result {
	r := &result{ticks: defaultTicks, playing: newSeries(defaultTicks), verifying: newSeries(defaultTicks), counts: []count{{"rollbacks", 1}}}
	for _, s := range []*series{r.playing, r.verifying} {
		for i := range int64(mostSamples) {
			heap, goroutines := min(i, 20)<<21, int64(6)
			if i%7 == 0 {
				heap, goroutines = 2*heap, 20
			}
			s.heap, s.goroutines = append(s.heap, heap), append(s.goroutines, goroutines)
		}
	}
	return r
}

// leak adds to some samples at a steady rate, so much over the whole run.
func leak(values []int64, total int64) {
	for i := range values {
		values[i] += total * int64(i) / int64(len(values))
	}
}

func TestASoundResultPasses(t *testing.T) {
	if err := sound().judge(); err != nil {
		t.Error(err)
	}
}

func TestEachFaultFailsTheSoak(t *testing.T) {
	for want, spoil := range map[string]func(*result){
		"playing: the live heap grew":   func(r *result) { leak(r.playing.heap, 24*defaultTicks) },
		"verifying: the live heap grew": func(r *result) { leak(r.verifying.heap, 6*defaultTicks) },
		"40% is allowed":                func(r *result) { r.ticks = minTicks; leak(r.playing.heap, 64<<20) },
		"playing: goroutines grew":      func(r *result) { leak(r.playing.goroutines, 8) },
		"verifying: goroutines grew":    func(r *result) { leak(r.verifying.goroutines, 8) },
		"1 goroutines remain":           func(r *result) { r.leftOver = 1 },
		"there were no rollbacks":       func(r *result) { r.counts[0].times = 0 },
	} {
		r := sound()
		spoil(r)
		if err := r.judge(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlantedLeaksAreMeasured(t *testing.T) {
	const ticks = 2 * quarters * ticksPerSample
	s, stop := newSeries(ticks), make(chan struct{})
	defer close(stop)
	for tick := int64(ticksPerSample); tick <= ticks; tick += ticksPerSample {
		go func(kept []byte) {
			<-stop
			clear(kept)
		}(make([]byte, 1<<20))
		s.note(tick, ticks)
	}
	if err := s.judge("planted", playingSlack); err == nil || strings.Count(err.Error(), "grew") != 2 {
		t.Errorf("got %v, want the heap and the goroutines to have grown", err)
	}
	if left := leftOver(int(s.goroutines[0]), 0); left == 0 {
		t.Error("no goroutine is seen to be left over")
	}
}
