package replay

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/save"
)

// How much may wait to be written. Past either, a step waits for room.
const (
	queuedRecords   = 64
	queuedKeyframes = 4
)

// writer compresses and writes records on a goroutine of its own.
type writer struct {
	queue     chan record
	keyframes chan struct{} // an item for each that is not written yet
	done      chan struct{}
	failure   atomic.Pointer[error]
}

type record struct {
	tag   byte
	data  []byte
	state *save.File // in place of data
}

func startWriter(out io.Writer) *writer {
	w := &writer{queue: make(chan record, queuedRecords), keyframes: make(chan struct{}, queuedKeyframes), done: make(chan struct{})}
	go w.run(out)
	return w
}

// run empties the queue even after an error, so that no step is left waiting.
func (w *writer) run(out io.Writer) {
	defer close(w.done)
	file := archive.NewWriter(out, archive.Replay)
	var err error
	for r := range w.queue {
		if err == nil {
			if err = r.writeTo(file); err != nil {
				w.fail(fmt.Errorf("the recording is cut off at byte %d: %w", file.Offset(), err))
			}
		}
		if r.state != nil {
			<-w.keyframes
		}
	}
}

func (r record) writeTo(file *archive.Writer) error {
	if r.state != nil {
		var data bytes.Buffer
		if err := r.state.Write(&data); err != nil {
			return err
		}
		r.data = data.Bytes()
	}
	return file.Write(r.tag, r.data)
}

func (w *writer) put(tag byte, data []byte) { w.queue <- record{tag: tag, data: data} }

func (w *writer) putKeyframe(state *save.File) {
	w.keyframes <- struct{}{}
	w.queue <- record{tag: tagKeyframe, state: state}
}

// fail keeps the first error.
func (w *writer) fail(err error) { w.failure.CompareAndSwap(nil, &err) }

func (w *writer) err() error {
	if err := w.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (w *writer) close() {
	close(w.queue)
	<-w.done
}
