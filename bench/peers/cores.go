package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"time"
)

// betweenCores describes how long a word takes to go to another core and back. A
// virtual machine's host may move its cores apart at any time, and workers feel it.
func betweenCores(trips int) string {
	if runtime.GOMAXPROCS(0) < 2 {
		return "one core"
	}
	var word atomic.Int64
	answer := func(first int64) {
		for turn := first; turn < 2*int64(trips); turn += 2 {
			for polls := 1; word.Load() != turn; polls++ {
				if polls%(1<<16) == 0 {
					runtime.Gosched()
				}
			}
			word.Add(1)
		}
	}
	start := time.Now()
	go answer(1)
	answer(0)
	return fmt.Sprintf("%d ns between cores", time.Since(start).Nanoseconds()/int64(trips))
}
