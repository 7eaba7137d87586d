package abi

import (
	"slices"
	"sync"
	"sync/atomic"
)

// era is the time between two shutdowns. It counts what a shutdown must wait for:
// callbacks, and the making of games and worlds.
type era struct {
	mu      sync.Mutex
	over    bool
	entered sync.WaitGroup
}

var (
	currentEra   atomic.Pointer[era]
	shuttingDown sync.Mutex
)

var errShutDown = WrongState.Errorf("st_shutdown was called meanwhile: make the game again")

func init() { currentEra.Store(new(era)) }

// during calls do, unless the era is over. Calls may nest.
func (e *era) during(do func() error) error {
	e.mu.Lock()
	if e.over {
		e.mu.Unlock()
		return errShutDown
	}
	e.entered.Add(1)
	e.mu.Unlock()
	defer e.entered.Done()
	return do()
}

// Shutdown is st_shutdown.
func Shutdown() error {
	shuttingDown.Lock()
	defer shuttingDown.Unlock()
	e := currentEra.Load()
	e.mu.Lock()
	e.over = true
	e.mu.Unlock()
	e.entered.Wait()

	handles.RLock()
	all := sortedHandles(handles.entries)
	all = slices.DeleteFunc(all, func(h uint64) bool { return handles.entries[h].parent != 0 })
	handles.RUnlock()
	for _, h := range slices.Backward(all) {
		dropHandle(h)
	}
	warnings.clear()
	currentEra.Store(new(era))
	return nil
}
