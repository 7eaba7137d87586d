package abi

import (
	"errors"
	"sync"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
)

// batch gathers requests over many calls, where a harvester.Batch lasts for one.
type batch struct {
	*grant
	window *window
	record state.Batch
	sink   state.Access

	once sync.Once
}

// BatchOpen is st_batch_open.
func BatchOpen(h Window, source entity.ID, handle *Writer) error {
	w, err := lockWindow(h)
	if err != nil {
		return err
	}
	defer w.turn.Unlock()
	b := &batch{window: w, record: state.Batch{Source: source}}
	b.sink.World, b.sink.Batch = state.Reading(w.polled).World, &b.record
	b.grant = batchGrant(b.sink.Writes())
	made, err := newHandle[Writer]("batch", b, uint64(h))
	if err == nil {
		*handle, w.batches[b] = made, struct{}{}
	}
	return err
}

// BatchClose is st_batch_close.
func BatchClose(h Writer) error {
	b, err := lookup[*batch](h, "batch")
	if err != nil {
		return err
	}
	err = b.handIn()
	dropHandle(h)
	b.window.turn.Lock()
	defer b.window.turn.Unlock()
	delete(b.window.batches, b)
	if errors.Is(err, harvester.ErrClosed) {
		return WrongState.Errorf("the window is no longer wanted, so the batch is dropped: submit the window")
	}
	return err
}

var errBatchClosed = BadHandle.Errorf("the batch has just been closed")

// handIn returns only once the window has the batch, whichever thread gave it.
func (b *batch) handIn() error {
	err := errBatchClosed
	b.once.Do(func() {
		_ = b.close() // the record holds the refusal too
		err = b.window.polled.Batch(b.record.Source, func(to *harvester.Batch) { *state.Writing(to).Batch = b.record })
	})
	return err
}
