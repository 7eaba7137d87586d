// Package save holds a simulation's state apart from the simulation.
//
// sim.Sim.Save makes a [File], and sim.Sim.Load and sim.Open take one. A file
// carries the schema of its state, so [File.WriteJSON] and [Diff] need none of
// the game's code, and a later version of the game can still load it.
package save

import (
	"fmt"
	"io"
	"os"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Limits on a file's contents before compression, in bytes.
const (
	MaxInfoBytes  = 64 << 20
	MaxStateBytes = 512 << 20
)

// Info is the part of a save that can be read without the rest.
type Info struct {
	Tick  cadence.Tick
	Hash  uint64
	Seed  uint64
	Rules Rules
	// Meta is the game's own, such as a title or a thumbnail. The values may be
	// any bytes.
	Meta map[string]string
}

// File is a state, and the few before it that it can read. Meta is the only part
// to change. Any number of goroutines may read or load one file.
type File struct {
	Info

	columns    []store.Column // by name
	signatures []state.Signature
	// origin is the tick that all earlier ones read as, if the file reaches it.
	origin cadence.Tick
	steps  []step // consecutive ticks, ending at Tick
}

// step is what made one state: the change from the one before, or from nothing.
type step struct {
	hash    uint64
	changes []change // by column
}

type change struct {
	column int
	length int
	pages  []page // by index
}

type page struct {
	index int
	rows  []byte // none if they are all zero
}

// First returns the earliest tick whose state the file holds.
func (f *File) First() cadence.Tick { return f.Tick + 1 - cadence.Tick(len(f.steps)) }

// WriteFile writes the file atomically: after a crash or an error, the path holds
// either the whole save or what it held before.
func (f *File) WriteFile(path string) error { return archive.Replace(path, f.Write) }

// ReadFile is Read for a path.
func ReadFile(path string) (*File, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close() //nolint:errcheck // it was only read
	f, err := Read(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// capture copies the states that a pin holds, from a tick on.
func capture(w *state.World, pin *store.Pin, first cadence.Tick) (*File, error) {
	now, ports := pin.Newest(), w.Store.Ports()
	f := &File{Info: Info{Tick: now.Tick, Hash: now.Hash, Seed: w.Seed, Rules: w.Rules(), Meta: map[string]string{}}, signatures: w.Signatures()}
	if first == w.Origin {
		f.origin = w.Origin
	}
	for _, p := range ports {
		f.columns = append(f.columns, p.Column())
	}
	lengths := make([]int, len(ports))
	var before *store.Snapshot
	for tick := first; tick <= now.Tick; before, tick = pin.At(tick), tick+1 {
		s := step{hash: pin.At(tick).Hash}
		for i, p := range ports {
			c := change{column: i}
			var err error
			c.length, err = p.Export(pin.At(tick), before, func(index int, rows []byte) { c.pages = append(c.pages, page{index, rows}) })
			if err != nil {
				return nil, fmt.Errorf("cannot save tick %d: %w", tick, err)
			}
			if len(c.pages) > 0 || c.length != lengths[i] {
				s.changes, lengths[i] = append(s.changes, c), c.length
			}
		}
		f.steps = append(f.steps, s)
	}
	return f, nil
}

// ReadInfo reads only the start of a save.
func ReadInfo(in io.Reader) (Info, error) {
	r, err := archive.NewReader(in, archive.Save)
	if err != nil {
		return Info{}, err
	}
	return readInfo(r)
}
