package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/save"
)

// A replay is an archive of these records. docs/formats.md gives their layout.
const (
	tagHead     = 'H'
	tagKeyframe = 'K'
	tagTicks    = 'T'
	tagEnd      = 'E'
)

// Limits on a recording.
const (
	// maxKeyframes bounds a reader's memory. A recorder that reaches it goes on
	// without them.
	maxKeyframes = 1 << 20
	// MaxTickBytes bounds the inputs of one tick, of all players together.
	MaxTickBytes = 64 << 20

	chunkBytes   = 1 << 20 // ends a record of ticks before its second is up
	maxTicks     = chunkBytes + MaxTickBytes
	maxKeyframe  = save.MaxInfoBytes + save.MaxStateBytes + 32<<20
	maxHead      = 16 << 20
	maxFragments = 1 << 16
	maxEndMark   = 64 // bytes in the file
)

// scan fills in the Info.
func (r *Replay) scan() error {
	in := r.bytesFrom(0)
	records, err := archive.NewReader(in, archive.Replay)
	if err == nil {
		err = r.scanStart(records)
	}
	if err != nil {
		return err
	}
	for ended := false; !ended; {
		ended, err = r.scanRecord(records, in)
		if r.CutOff = errors.Is(err, io.EOF) || errors.Is(err, archive.ErrCut); r.CutOff {
			return r.checkCut(records.Offset())
		}
		if err != nil {
			return err
		}
	}
	if records.Offset() < r.in.Size() {
		return archive.Damaged("bytes follow its end")
	}
	return nil
}

func expect(records *archive.Reader, want byte, limit int) ([]byte, error) {
	tag, data, err := records.Next(limit)
	if errors.Is(err, io.EOF) {
		return nil, archive.ErrCut
	}
	if err == nil && tag != want {
		return nil, archive.Damaged("record %q stands where %q should", tag, want)
	}
	return data, err
}

func (r *Replay) scanStart(records *archive.Reader) error {
	data, err := expect(records, tagHead, maxHead)
	if err != nil {
		return err
	}
	c := archive.NewCursor(data)
	for range c.Count(maxFragments, 4) {
		r.fragments = append(r.fragments, string(c.Bytes()))
	}
	r.start.reset(len(r.fragments))
	r.start.read(c)
	if err := c.End(); err != nil {
		return archive.Damaged("%w", err)
	}
	from := records.Offset()
	if data, err = expect(records, tagKeyframe, maxKeyframe); err != nil {
		return err
	}
	if r.Start, err = save.ReadInfo(bytes.NewReader(data)); err != nil {
		return fmt.Errorf("its start state: %w", err)
	}
	r.Last, r.Hash = r.Start.Tick, r.start.hash
	r.noteKeyframe(from, records.Offset())
	return nil
}

func (r *Replay) noteKeyframe(from, to int64) {
	r.Keyframes, r.places = append(r.Keyframes, r.Last), append(r.places, place{from, to, r.Hash})
}

// scanRecord peeks at the tag, so that a keyframe need not be unpacked.
func (r *Replay) scanRecord(records *archive.Reader, in *bufio.Reader) (ended bool, err error) {
	from := records.Offset()
	if next, _ := in.Peek(1); len(next) == 1 && next[0] == tagTicks {
		return false, r.scanTicks(records)
	}
	tag, err := records.Skip()
	switch {
	case err != nil || tag == tagEnd:
		return true, err
	case tag != tagKeyframe || r.Keyframes[len(r.Keyframes)-1] == r.Last:
		return false, archive.Damaged("record %q at byte %d is out of place", tag, from)
	case len(r.Keyframes) == maxKeyframes:
		return false, archive.Damaged("it is over the limit of %d keyframes", maxKeyframes)
	}
	r.noteKeyframe(from, records.Offset())
	return false, nil
}

func (r *Replay) scanTicks(records *archive.Reader) error {
	t := track{replay: r, records: records, tick: r.Last}
	for first := true; first || t.left > 0; first = false {
		if err := t.next(); err != nil {
			return err
		}
	}
	r.Last, r.Hash = t.tick, t.hash
	return nil
}

// checkCut tells a file that was cut from one in which a size was altered to
// reach past its end: the second still has its end mark.
func (r *Replay) checkCut(at int64) error {
	for offset := max(at+1, r.in.Size()-maxEndMark); offset < r.in.Size(); offset++ {
		if tag, err := r.recordsFrom(offset).Skip(); err == nil && tag == tagEnd {
			return archive.Damaged("the chunk at byte %d has the wrong size", at)
		}
	}
	return nil
}
