package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

const keyframeSeconds = 10

// ErrLoaded is the error of a recording that Sim.Load ended. Its file is whole,
// as far as the load.
var ErrLoaded = errors.New("a save was loaded, which no input can repeat: Close the recorder before a load, and Record again after it")

// Options describes a recording. The zero value is a good one.
type Options struct {
	// Meta is the game's own, as in a save.
	Meta map[string]string
	// KeyframeEvery puts a keyframe at each multiple of this many ticks. The default
	// is ten seconds' worth. A step that makes one pays for a Sim.Save.
	KeyframeEvery int
	// FinalOnly leaves out the ticks that a rollback could still undo when the
	// recording ends. Set it for a session, where those are predictions.
	FinalOnly bool
}

func (o Options) check() error {
	if o.KeyframeEvery < 0 {
		return fmt.Errorf("Options.KeyframeEvery is %d: use a positive count of ticks, or 0 for the default", o.KeyframeEvery)
	}
	return nil
}

// Recorder writes a simulation's ticks as they become final, whoever steps it.
// Ticks that a rollback undoes are left out. Its methods are safe from any
// goroutine, but Close must not be called from a watcher or a ticklite.
type Recorder struct {
	sim     *sim.Sim
	options Options
	out     *writer
	file    *os.File // nil unless Create made the recorder
	unwatch func()
	closing sync.Once

	// The rest is touched only by watchers, which the simulation calls one at a time.

	rate      int
	head      []byte
	start     *save.File   // nil once it is queued
	final     cadence.Tick // the last tick that is out of pending
	pending   []entry      // the ticks after it, which a rollback may still undo
	chunk     []byte       // final entries that are not queued yet
	inChunk   int
	previous  entry // the last in chunk
	keyframe  cadence.Tick
	keyframes int
	ended     bool
}

// Record starts a recording at the current state, or at an earlier one if a
// rollback goes behind that. It writes to out on another goroutine until Close.
//
// An error while recording ends the recording and not the game: see Err. A step
// waits only if out has fallen 64 records, or four keyframes, behind.
func Record(out io.Writer, s *sim.Sim, options Options) (*Recorder, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options.Meta = maps.Clone(options.Meta)
	r := &Recorder{sim: s, options: options, out: startWriter(out)}
	r.unwatch = s.Watch(r.observe)
	if err, ok := errors.AsType[startError](r.Err()); ok {
		_ = r.Close() // it gives the same error
		return nil, err
	}
	return r, nil
}

// Create is Record for a path. It replaces any file there, and the recorder's Close
// closes the new one.
func Create(path string, s *sim.Sim, options Options) (*Recorder, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	r, err := Record(file, s, options)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r.file = file
	return r, nil
}

// startError sets a failure to start apart from one of the first write, which may
// or may not have happened by the time Record returns.
type startError struct{ error }

func (e startError) Unwrap() error { return e.error }

// Err returns what ended the recording early, or nil.
func (r *Recorder) Err() error { return r.out.err() }

// Close writes the ticks up to the current one, a keyframe and the end mark, waits
// for them, and returns Err. It closes Create's file, but not Record's io.Writer.
func (r *Recorder) Close() error {
	r.closing.Do(func() {
		// As a watcher, this runs between two steps of any busy worker.
		r.sim.Watch(func(sim.Progress) {
			if !r.ended && r.Err() == nil {
				r.check(r.finish())
			}
			r.ended = true
		})()
		r.unwatch()
		r.out.close()
		if r.file != nil {
			if err := r.file.Close(); err != nil {
				r.out.fail(err)
			}
		}
	})
	return r.Err()
}

func (r *Recorder) observe(p sim.Progress) {
	if r.ended || r.Err() != nil {
		return
	}
	var err error
	switch {
	case p.Cause == sim.Loaded:
		if err = r.settleRest(false); err == nil {
			r.flush()
			r.out.put(tagEnd, nil)
		}
		r.check(cmp.Or(err, ErrLoaded))
		return
	case p.Cause == sim.Watching:
		if err := r.begin(); err != nil {
			r.out.fail(startError{fmt.Errorf("cannot start a recording: %w", err)})
			return
		}
	case p.Cause == sim.Stepped:
		err = r.note(p)
	case p.Cause == sim.Confirmed: // only Final has moved
	case p.Tick < r.final:
		err = r.begin()
	default:
		r.pending = r.pending[:p.Tick-r.final]
	}
	if err == nil {
		err = r.settle(p.Final, true)
	}
	r.check(err)
}

func (r *Recorder) check(err error) {
	if err != nil {
		r.flush()
		r.out.fail(fmt.Errorf("the recording ends at tick %d: %w", r.final, err))
	}
}

// begin makes the current state the start.
func (r *Recorder) begin() error {
	view, err := r.sim.Pin()
	if err != nil {
		return err
	}
	defer view.Release()
	if r.start, err = r.sim.Save(); err != nil {
		return err
	}
	r.start.Meta = r.options.Meta
	r.rate, r.final, r.pending = view.Rate(), view.Tick(), nil

	fragments := view.Fragments()
	r.head = archive.AppendCount(nil, len(fragments))
	for _, f := range fragments {
		r.head = archive.AppendBytes(r.head, f.Name)
	}
	r.previous.reset(len(fragments))
	first := entry{hash: view.Hash(), marks: marksOf(fragments)}
	r.head = first.appendAfter(r.head, &r.previous)
	return nil
}

func (r *Recorder) note(p sim.Progress) error {
	view, err := r.sim.Pin()
	if err != nil {
		return err
	}
	defer view.Release()
	r.pending = append(r.pending, entry{hash: p.Hash, marks: marksOf(view.Fragments()), inputs: cloneInputs(p.Inputs), extras: extrasOf(p.Verdicts)})
	return nil
}

// settle takes the ticks up to one as final. Keyframes are made only now, so a
// rollback never wastes one.
func (r *Recorder) settle(last cadence.Tick, keyframes bool) error {
	if r.start != nil && r.final <= last {
		r.out.put(tagHead, r.head)
		r.putKeyframe(r.start)
		r.start, r.head = nil, nil
	}
	every := cadence.Tick(cmp.Or(r.options.KeyframeEvery, keyframeSeconds*r.rate))
	for r.final < last {
		err := r.add(&r.pending[0])
		if err == nil && keyframes && r.final%every == 0 && r.keyframes < maxKeyframes-1 {
			err = r.saveKeyframe()
		}
		if err != nil {
			return err
		}
		r.pending[0], r.pending = entry{}, r.pending[1:]
	}
	return nil
}

func (r *Recorder) add(e *entry) error {
	if r.inChunk == 0 {
		r.chunk = archive.AppendCount(nil, 0)
		r.previous.reset(len(e.marks))
	}
	chunk := e.appendAfter(r.chunk, &r.previous)
	if size := len(chunk) - len(r.chunk); size > MaxTickBytes {
		return fmt.Errorf("the next inputs and verdicts take %d bytes, and the limit is %d: spread the orders over several steps", size, MaxTickBytes)
	}
	r.chunk, r.previous = chunk, *e
	r.final++
	if r.inChunk++; r.inChunk == r.rate || len(chunk) >= chunkBytes {
		r.flush()
	}
	return nil
}

func (r *Recorder) flush() {
	if r.inChunk > 0 {
		le.PutUint32(r.chunk, uint32(r.inChunk))
		r.out.put(tagTicks, r.chunk)
		r.chunk, r.inChunk = nil, 0
	}
}

func (r *Recorder) saveKeyframe() error {
	state, err := r.sim.SaveAt(r.final)
	if err == nil {
		r.flush()
		r.putKeyframe(state)
	}
	return err
}

func (r *Recorder) putKeyframe(state *save.File) {
	r.keyframe = state.Tick
	r.keyframes++
	r.out.putKeyframe(state)
}

// settleRest takes the ticks that are not final, as the recording ends.
func (r *Recorder) settleRest(keyframes bool) error {
	switch {
	case !r.options.FinalOnly:
		return r.settle(r.final+cadence.Tick(len(r.pending)), keyframes)
	case r.start != nil:
		return errors.New("its first tick never became final, so it is empty: Confirm that tick before Close")
	}
	return nil
}

func (r *Recorder) finish() error {
	err := r.settleRest(true)
	if err == nil && r.keyframe != r.final {
		err = r.saveKeyframe()
	}
	if err == nil {
		r.out.put(tagEnd, nil)
	}
	return err
}
