// Package crew spreads the parallel parts of a step over a fixed set of
// goroutines, without allocating.
//
// Each worker starts on its own contiguous share of the parts, so runs over the
// same data find it in the same core's cache. One that runs out takes from the
// far end of the others' shares.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A step is many short runs, and waking a goroutine takes longer than most of
// them. So a worker polls before it sleeps: for about 0.2 ms in all, yielding
// to other goroutines after each microsecond or so.
const (
	pollsPerYield = 2048
	yields        = 200
)

// Job is work in numbered parts that do not depend on one another.
type Job interface {
	// Do runs one part. worker, from 0 to Size-1, picks scratch that no other
	// goroutine is using; a result must not depend on it. Do must not panic.
	Do(worker, part int)
}

// Crew is the calling goroutine and its helpers. A nil Crew is the caller alone.
type Crew struct {
	shares []share
	wake   chan struct{}
	done   chan struct{}
	gone   sync.WaitGroup

	_     cacheLine
	job   Job
	round atomic.Int64
	// asleep counts the helpers that need a word on wake.
	asleep atomic.Int64

	_ cacheLine
	// unfinished counts parts. It has the bit callerAsleep if done needs a word.
	unfinished atomic.Int64
	_          cacheLine
}

const callerAsleep = 1 << 62

// New returns a crew of size goroutines, the caller included.
func New(size int) *Crew {
	if size <= 1 {
		return nil
	}
	c := &Crew{shares: make([]share, size), wake: make(chan struct{}, size-1), done: make(chan struct{}, 1)}
	c.asleep.Store(int64(size - 1))
	for worker := 1; worker < size; worker++ {
		c.gone.Go(func() { c.help(worker) })
	}
	return c
}

// Size returns the number of goroutines that may run a job.
func (c *Crew) Size() int {
	if c == nil {
		return 1
	}
	return len(c.shares)
}

// Run does every part of a job and returns when all are done. It waits only for
// helpers that took a part, so one that is slow to wake delays nothing.
func (c *Crew) Run(job Job, parts int) {
	if c == nil || parts <= 1 {
		for part := range parts {
			job.Do(0, part)
		}
		return
	}
	c.job = job
	c.unfinished.Store(int64(parts))
	workers := min(parts, len(c.shares))
	for w := range workers {
		c.shares[w].assign(parts*w/workers, parts*(w+1)/workers)
	}
	c.round.Add(1)
	for awake := int64(len(c.shares)) - c.asleep.Load(); awake < int64(workers); awake++ {
		c.asleep.Add(-1)
		c.wake <- struct{}{}
	}
	c.work(0)
	c.await()
}

// await does not yield, which is slow on the busy worker's locked thread.
func (c *Crew) await() {
	for range pollsPerYield * yields {
		if c.unfinished.Load() == 0 {
			return
		}
	}
	if c.unfinished.Add(callerAsleep) != callerAsleep {
		<-c.done
	}
}

func (c *Crew) help(worker int) {
	for range c.wake {
		for seen := int64(-1); c.poll(&seen); {
			c.work(worker)
		}
		c.asleep.Add(1)
		c.work(worker) // a run that began just now counted this helper as awake
	}
}

// poll reports whether another run began soon enough.
func (c *Crew) poll(seen *int64) bool {
	for range yields {
		for range pollsPerYield {
			if round := c.round.Load(); round != *seen {
				*seen = round
				return true
			}
		}
		runtime.Gosched()
	}
	return false
}

func (c *Crew) work(worker int) {
	var finished int64
	for i := range c.shares {
		s := &c.shares[(worker+i)%len(c.shares)]
		for part, ok := s.take(i == 0); ok; part, ok = s.take(i == 0) {
			c.job.Do(worker, part)
			finished++
		}
	}
	if finished > 0 && c.unfinished.Add(-finished) == callerAsleep {
		c.done <- struct{}{}
	}
}

// Close ends the helpers and waits for them. Call it once.
func (c *Crew) Close() {
	if c != nil {
		close(c.wake)
		c.gone.Wait()
	}
}
