package replay

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
)

// track reads a replay's entries in order, holding one record at a time.
type track struct {
	entry // of tick, once next has been called
	tick  cadence.Tick

	replay  *Replay
	records *archive.Reader
	cursor  *archive.Cursor
	left    int // entries in the cursor
}

// trackAfter returns a track that stands at the keyframe of an index.
func (r *Replay) trackAfter(keyframe int) *track {
	return &track{tick: r.Keyframes[keyframe], replay: r, records: r.recordsFrom(r.places[keyframe].to)}
}

// trackAt returns a track that has the entry of a tick.
func (r *Replay) trackAt(tick cadence.Tick) (t *track, err error) {
	t = r.trackAfter(r.keyframeUpTo(tick - 1))
	t.hash, t.marks = r.start.hash, r.start.marks
	for err == nil && t.tick < tick {
		err = t.next()
	}
	return t, err
}

func (t *track) next() error {
	if t.left == 0 {
		if err := t.fill(); err != nil {
			return err
		}
	}
	t.read(t.cursor)
	t.tick++
	if t.left--; t.left == 0 {
		if err := t.cursor.End(); err != nil {
			return archive.Damaged("%w, near tick %d", err, t.tick)
		}
	}
	return nil
}

func (t *track) fill() error {
	r := t.replay
	if at := r.places[r.keyframeUpTo(t.tick)]; at.from == t.records.Offset() {
		t.records = r.recordsFrom(at.to)
	}
	data, err := expect(t.records, tagTicks, maxTicks)
	if err != nil {
		return err
	}
	t.cursor = archive.NewCursor(data)
	t.reset(len(r.fragments))
	if t.left = t.cursor.Count(cadence.MaxRate, 16); t.left == 0 {
		return archive.Damaged("the count of ticks after tick %d is impossible", t.tick)
	}
	return nil
}
