package abi

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

// grant is what a view or a writer handle stands for. A handle's value is an
// *grant, or a struct that embeds one. Close it before what it wraps goes away.
type grant struct {
	// mu is shared by reads, and held alone by a write and by close.
	mu      sync.RWMutex
	reader  access.Reader // nil for a batch
	writer  state.Writer  // nil for a view
	closed  bool
	refusal error
}

type grantee interface{ granted() *grant }

func (c *grant) granted() *grant { return c }

// viewGrant wraps a pinned view, or the View of a window. It does not release it.
func viewGrant(v *shadow.View) *grant { return &grant{reader: v} }

// batchGrant wraps a *harvester.Batch, or the Writes of any state.Access that has a
// Batch. A refused write spoils that batch.
func batchGrant(b state.Writer) *grant { return &grant{writer: b} }

// close waits for the calls under way, and makes later ones give BadHandle. It
// returns the first write that was refused.
func (c *grant) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed, c.reader, c.writer = true, nil, nil
	return c.refusal
}

func (c *grant) destroy() { _ = c.close() }

// lend gives a callback a handle for a *ticklite.View or a *ticklite.Writer, which ends
// when it returns. The error is the first write that was refused, or else the
// callback's result if that is not 0. The caller must fail the step with it.
//
//shadowtick:allow the table of handles only carries the call to the host
func lend(r access.Reader, callback func(handle uint64) int32) (err error) {
	c, noun := &grant{reader: r}, "callback's view"
	if w, ok := r.(*ticklite.Writer); ok {
		c.writer, noun = w, "callback's writer"
	}
	h, err := newHandle[uint64](noun, c, 0)
	if err != nil {
		return err
	}
	defer func() {
		dropHandle(h)
		if refusal := c.close(); refusal != nil {
			err = fmt.Errorf("a write of the host's callback was refused: %w", refusal)
		}
	}()
	if result := callback(h); result != 0 {
		return fmt.Errorf("the host's callback returned %d", result)
	}
	return nil
}

// reading calls read with the state behind a handle, which stays whole meanwhile.
func reading(h View, read func(a *state.Access) error) (err error) {
	found, err := lookup[grantee](h, "view")
	if err != nil {
		return err
	}
	c := found.granted()
	c.mu.RLock()
	defer c.mu.RUnlock()
	switch {
	case c.closed:
		return BadHandle.Errorf("view %d has ended", h)
	case c.reader == nil:
		return BadHandle.Errorf("handle %d is a batch, which cannot read: pass its window", h)
	}
	defer catch(&err)
	return read(state.Reading(c.reader))
}

// writing calls write with the writer behind a handle. Any error but Nothing is a
// refusal. It may have come halfway through a write, so no other is let in after it.
func writing(h Writer, write func(w state.Writer, a *state.Access) error) error {
	found, err := lookup[grantee](h, "writer")
	if err != nil {
		return err
	}
	c := found.granted()
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
		return BadHandle.Errorf("writer %d has ended", h)
	case c.writer == nil:
		return BadHandle.Errorf("handle %d is a view, not a writer: write in ST_APPLY, or through a window's batch", h)
	case c.refusal != nil:
		return fmt.Errorf("an earlier write was refused: %w", c.refusal)
	}
	batch, err := attempt(c.writer, write)
	if err != nil && !errors.Is(err, Nothing) {
		if c.refusal = err; batch != nil {
			batch.Fail(err)
		}
	}
	return err
}

func attempt(w state.Writer, write func(state.Writer, *state.Access) error) (batch *state.Batch, err error) {
	defer catch(&err)
	a := state.Writing(w)
	batch = a.Batch
	if err = write(w, a); err == nil && batch != nil {
		err = batch.Err()
	}
	return batch, err
}

// catch turns a panic, which is how the Go API refuses a call, into an error.
func catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case runtime.Error:
		*err = Internal.Wrap(state.Recovered(value))
	case error:
		if *err = value; errors.Is(value, shadow.ErrReleased) {
			*err = BadHandle.Wrap(value)
		}
	default:
		*err = Invalid.Errorf("%v", value)
	}
}
