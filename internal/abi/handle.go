package abi

import (
	"maps"
	"slices"
	"sync"
)

// MaxHandles bounds the handles that are alive at once.
const MaxHandles = 1 << 20

// firstHandle is above the counts and entity ids that a host might pass by mistake,
// and far below 2^53, so that a double holds any handle.
const firstHandle = 1 << 48

// A destroyer is a value that has more to do when its handle ends. destroy is called
// once, with no lock held, after the handle and all under it have stopped resolving,
// and after its children's. Other threads may still hold the value from a lookup.
type destroyer interface{ destroy() }

type handleEntry struct {
	noun     string
	value    any
	parent   uint64
	children map[uint64]struct{}
}

var handles = struct {
	sync.RWMutex
	last    uint64
	entries map[uint64]handleEntry
}{last: firstHandle, entries: map[uint64]handleEntry{}}

// newHandle files a value. The noun, such as "world", is for messages. The handle
// ends with its parent, if that is not 0. After an error, such as for a parent that
// has ended, the value is still the caller's to clean up.
func newHandle[H ~uint64](noun string, value any, parent uint64) (H, error) {
	handles.Lock()
	defer handles.Unlock()
	if len(handles.entries) >= MaxHandles {
		return 0, WrongState.Errorf("the limit of %d handles is reached: release the views and destroy the worlds that are done with", MaxHandles)
	}
	h := handles.last + 1
	if parent != 0 {
		above, ok := handles.entries[parent]
		if !ok {
			return 0, BadHandle.Errorf("the %s cannot be made: what it belongs to has just ended", noun)
		}
		if above.children == nil {
			above.children = map[uint64]struct{}{}
			handles.entries[parent] = above
		}
		above.children[h] = struct{}{}
	}
	handles.last, handles.entries[h] = h, handleEntry{noun: noun, value: value, parent: parent}
	return H(h), nil
}

// lookup returns a handle's value if it is a T, which may be an interface. The noun
// says what was wanted.
func lookup[T any, H ~uint64](h H, noun string) (T, error) {
	handles.RLock()
	e, last := handles.entries[uint64(h)], handles.last
	handles.RUnlock()
	value, ok := e.value.(T)
	if !ok {
		return value, badHandle(uint64(h), last, e.noun, noun)
	}
	return value, nil
}

func badHandle(h, last uint64, found, wanted string) error {
	switch {
	case found != "":
		return BadHandle.Errorf("handle %d is a %s, not a %s", h, found, wanted)
	case h > firstHandle && h <= last:
		return BadHandle.Errorf("handle %d is no longer a %s or anything else: it was destroyed, or ended with what it belonged to", h, wanted)
	}
	return BadHandle.Errorf("%d is no handle that the library gave out: pass a %s", h, wanted)
}

// destroyHandle ends a handle whose value is a T, and all under it. Of two threads
// that try at once, one gets an error.
func destroyHandle[T any, H ~uint64](h H, noun string) error {
	for {
		if _, err := lookup[T](h, noun); err != nil || dropHandle(h) {
			return err
		}
	}
}

// dropHandle ends a handle of any type and all under it, and reports whether it was alive.
func dropHandle[H ~uint64](h H) bool {
	var few [4]destroyer
	handles.Lock()
	ended, alive := unlinkHandle(few[:0], uint64(h))
	handles.Unlock()
	for _, d := range ended {
		d.destroy()
	}
	return alive
}

// unlinkHandle appends the values to destroy, children first and the newest of them first.
func unlinkHandle(ended []destroyer, h uint64) (_ []destroyer, alive bool) {
	e, alive := handles.entries[h]
	if len(e.children) > 0 {
		for _, child := range slices.Backward(sortedHandles(e.children)) {
			ended, _ = unlinkHandle(ended, child)
		}
	}
	delete(handles.entries, h)
	delete(handles.entries[e.parent].children, h)
	if d, ok := e.value.(destroyer); ok {
		ended = append(ended, d)
	}
	return ended, alive
}

func sortedHandles[V any](set map[uint64]V) []uint64 { return slices.Sorted(maps.Keys(set)) }
