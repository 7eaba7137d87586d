package abi

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
)

// window is one that the host has polled, and not yet submitted.
type window struct {
	*grant
	system *system
	polled *harvester.Window

	// turn guards the rest, and the host's use of the system's memory.
	turn      sync.Mutex
	submitted bool
	batches   map[*batch]struct{} // those that are open
}

// WindowPoll is st_window_poll.
func WindowPoll(h World, name string, waitMs uint32, handle *Window, info *WindowInfo) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	s := w.systems.named(name)
	if s == nil {
		return Invalid.Errorf("the host serves no system %.64q: define it with st_define_system before the world is made", name)
	}
	polled := s.inbox.Poll()
	if polled == nil && waitMs > 0 {
		ctx, cancel := context.WithTimeout(w.life, time.Duration(waitMs)*time.Millisecond)
		defer cancel()
		if polled = s.inbox.Wait(ctx); polled == nil && w.life.Err() != nil {
			return BadHandle.Errorf("the world was destroyed during the wait")
		}
	}
	if polled == nil {
		*handle = 0
		return Nothing
	}
	win := &window{grant: viewGrant(polled.View), system: s, polled: polled, batches: map[*batch]struct{}{}}
	made, err := newHandle[Window]("window", win, uint64(h))
	if err != nil {
		_ = polled.Submit(err) // the step reports it
		return err
	}
	if *handle = made; info != nil {
		report := polled.Report()
		*info = WindowInfo{Tick: polled.Tick(), Due: polled.Due(), LastStart: report.Start, LastFate: uint32(report.Fate), Broken: uint32(report.Break)}
	}
	return nil
}

// lockWindow returns a window whose turn the caller must release.
func lockWindow(h Window) (*window, error) {
	w, err := lookup[*window](h, "window")
	if err != nil {
		return nil, err
	}
	if w.turn.Lock(); w.submitted {
		w.turn.Unlock()
		return nil, BadHandle.Errorf("window %d has just been submitted", h)
	}
	return w, nil
}

// WindowReport is st_window_report.
func WindowReport(h Window, out Out[byte]) error {
	w, err := lookup[*window](h, "window")
	if err != nil {
		return err
	}
	type skip struct {
		Source  uint64 `json:"source"`
		Request int64  `json:"request"`
	}
	type spawn struct {
		Source uint64 `json:"source"`
		ID     uint64 `json:"id"`
	}
	report := struct {
		Skipped []skip  `json:"skipped"`
		Spawned []spawn `json:"spawned"`
	}{[]skip{}, []spawn{}}
	for _, s := range w.polled.Report().Skipped {
		report.Skipped = append(report.Skipped, skip{uint64(s.Source), s.Request})
	}
	for _, s := range w.polled.Report().Spawned {
		report.Spawned = append(report.Spawned, spawn{uint64(s.Source), uint64(s.ID)})
	}
	text, err := json.Marshal(report)
	if err != nil {
		return Internal.Wrap(err)
	}
	return PutText(out, string(text))
}

// WindowRandom is st_window_random.
func WindowRandom(h Window, source entity.ID, random *Random) error {
	w, err := lookup[*window](h, "window")
	if err == nil {
		*random.stream() = *w.polled.Rand(source)
	}
	return err
}

// WindowRecall is st_window_recall.
func WindowRecall(h Window, out Out[byte]) error {
	w, err := lockWindow(h)
	if err != nil {
		return err
	}
	defer w.turn.Unlock()
	memory, _ := w.system.recall()
	return out.Put(memory)
}

// WindowRemember is st_window_remember.
func WindowRemember(h Window, data []byte) error {
	w, err := lockWindow(h)
	if err != nil {
		return err
	}
	defer w.turn.Unlock()
	if len(data) > harvester.MaxSnapshotBytes {
		return Invalid.Errorf("the memory has %d bytes, and the limit is %d: keep more of it in attributes", len(data), harvester.MaxSnapshotBytes)
	}
	return w.system.remember(data)
}

// WindowSubmit is st_window_submit.
func WindowSubmit(h Window, failure *string) error {
	w, err := lockWindow(h)
	if err != nil {
		return err
	}
	var cause error
	if failure != nil {
		cause = errors.New(*failure)
	}
	err = w.submit(cause)
	w.turn.Unlock()
	dropHandle(h)
	switch {
	case errors.Is(err, harvester.ErrClosed):
		return Nothing
	case errors.Is(err, cause):
		return nil
	}
	return Failed.Wrap(err)
}

// submit needs the turn.
func (w *window) submit(failure error) error {
	w.submitted = true
	for b := range w.batches {
		_ = b.handIn() // Submit gives the same error
	}
	_ = w.close() // a view refuses no write
	return w.polled.Submit(failure)
}

func (w *window) destroy() {
	w.turn.Lock()
	defer w.turn.Unlock()
	if !w.submitted {
		_ = w.submit(context.Canceled) // its world is ending
	}
}
