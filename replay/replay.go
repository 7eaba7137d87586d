// Package replay records a game as it runs, and plays it back.
//
// [Create] and [Record] stream a simulation's start state, and then each tick's
// inputs and hash, with a keyframe now and then. [Open] reads what a recording is
// about with none of the game's code. A [Player] re-simulates it, seeks in it, and
// gives a [Mismatch] at the first tick that turns out differently. [Verify] does so
// for a whole file, and [Diff] finds where two recordings part.
package replay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/save"
)

// Info is what can be told of a replay without simulating it.
type Info struct {
	// Start has the first tick, the rules, the seed and the recorder's Meta.
	Start save.Info
	// Last is the last tick, and Hash is that tick's.
	Last cadence.Tick
	Hash uint64
	// Keyframes lists the ticks whose whole state is held, from the first tick on.
	Keyframes []cadence.Tick
	// CutOff says that the recording was not closed, or not wholly copied. It plays
	// as far as Last.
	CutOff bool
}

// MarshalJSON gives the keys of a save's Info, for the last tick, and those that
// only a replay has.
func (info Info) MarshalJSON() ([]byte, error) {
	own, err := json.Marshal(struct {
		Kind      string         `json:"kind"`
		First     cadence.Tick   `json:"first"`
		CutOff    bool           `json:"cut_off"`
		Keyframes []cadence.Tick `json:"keyframes"`
	}{"replay", info.Start.Tick, info.CutOff, info.Keyframes})
	if err != nil {
		return nil, err
	}
	end := info.Start
	end.Tick, end.Hash = info.Last, info.Hash
	shared, err := end.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(own[:len(own)-1], ",%s", shared[1:]), nil
}

// Replay is an open recording. Its ticks and keyframes stay in the file until they
// are needed. Any number of goroutines may read or play it, but none may change it.
type Replay struct {
	Info

	in        *io.SectionReader
	file      *os.File // nil unless Open made the replay
	fragments []string
	start     entry
	places    []place // of the Keyframes
}

// place is where a keyframe's record starts and ends, and the hash it must have.
type place struct {
	from, to int64
	hash     uint64
}

// Open is Read for a path. Call Close when done.
func Open(path string) (r *Replay, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil {
		r, err = Read(file, size)
	}
	if err != nil {
		_ = file.Close() // it was only read
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.file = file
	return r, nil
}

// Read checks every checksum of a recording, and notes where its keyframes lie.
// One that is still being written reads as cut off.
func Read(in io.ReaderAt, size int64) (*Replay, error) {
	r := &Replay{in: io.NewSectionReader(in, 0, size)}
	if err := r.scan(); err != nil {
		return nil, err
	}
	return r, nil
}

// Close closes the file that Open opened.
func (r *Replay) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// Keyframe returns the state at one of the Keyframes, with the recorder's Meta.
func (r *Replay) Keyframe(tick cadence.Tick) (*save.File, error) {
	i, ok := slices.BinarySearch(r.Keyframes, tick)
	if !ok {
		return nil, fmt.Errorf("the replay has no keyframe at tick %d: the nearest before it is at tick %d", tick, r.Keyframes[max(i-1, 0)])
	}
	data, err := expect(r.recordsFrom(r.places[i].from), tagKeyframe, maxKeyframe)
	if err != nil {
		return nil, err
	}
	file, err := save.Read(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the keyframe of tick %d: %w", tick, err)
	}
	if file.Tick != tick || file.Hash != r.places[i].hash || !slices.Equal(file.Rules, r.Start.Rules) {
		return nil, archive.Damaged("the keyframe of tick %d is of another run", tick)
	}
	file.Meta = maps.Clone(r.Start.Meta)
	return file, nil
}

func (r *Replay) holds(tick cadence.Tick) error {
	if tick < r.Start.Tick || tick > r.Last {
		return fmt.Errorf("tick %d is not in the replay: use %d to %d", tick, r.Start.Tick, r.Last)
	}
	return nil
}

// keyframeUpTo returns the index of the last keyframe up to a tick, or else 0.
func (r *Replay) keyframeUpTo(tick cadence.Tick) int {
	after, _ := slices.BinarySearch(r.Keyframes, tick+1)
	return max(after-1, 0)
}

func (r *Replay) keyframesFrom(tick cadence.Tick) []cadence.Tick {
	i, _ := slices.BinarySearch(r.Keyframes, tick)
	return r.Keyframes[i:]
}

func (r *Replay) bytesFrom(offset int64) *bufio.Reader {
	return bufio.NewReader(io.NewSectionReader(r.in, offset, r.in.Size()-offset))
}

func (r *Replay) recordsFrom(offset int64) *archive.Reader {
	return archive.Resume(r.bytesFrom(offset), offset)
}
