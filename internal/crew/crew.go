// Package crew spreads the parallel parts of a step over a fixed set of
// goroutines, without allocating.
package crew

import (
	"sync"
	"sync/atomic"
)

// Job is work in numbered parts that do not depend on one another.
type Job interface {
	// Do runs one part. worker, from 0 to Size-1, picks scratch that no other
	// goroutine is using; a result must not depend on it. Do must not panic.
	Do(worker, part int)
}

// Crew is the calling goroutine and its helpers. A nil Crew is the caller alone.
type Crew struct {
	size  int
	wake  chan struct{}
	done  chan struct{}
	gone  sync.WaitGroup
	job   Job
	parts int

	unclaimed, unfinished atomic.Int64
}

// New returns a crew of size goroutines, the caller included.
func New(size int) *Crew {
	if size <= 1 {
		return nil
	}
	c := &Crew{size: size, wake: make(chan struct{}, size-1), done: make(chan struct{}, 1)}
	for worker := 1; worker < size; worker++ {
		c.gone.Go(func() {
			for range c.wake {
				c.work(worker)
			}
		})
	}
	return c
}

// Size returns the number of goroutines that may run a job.
func (c *Crew) Size() int {
	if c == nil {
		return 1
	}
	return c.size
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
	c.job, c.parts = job, parts
	c.unfinished.Store(int64(parts))
	c.unclaimed.Store(int64(parts))
	for range min(parts, c.size) - 1 {
		select {
		case c.wake <- struct{}{}:
		default:
		}
	}
	c.work(0)
	<-c.done
}

func (c *Crew) work(worker int) {
	for {
		left := c.unclaimed.Add(-1)
		if left < 0 {
			return
		}
		c.job.Do(worker, c.parts-1-int(left))
		if c.unfinished.Add(-1) == 0 {
			c.done <- struct{}{}
		}
	}
}

// Close ends the helpers and waits for them. Call it once.
func (c *Crew) Close() {
	if c != nil {
		close(c.wake)
		c.gone.Wait()
	}
}
