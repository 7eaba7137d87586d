package save

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// A save is an archive of three records. docs/formats.md gives their layout.
const (
	tagInfo   = 'I'
	tagSchema = 'T'
	tagStates = 'S'

	maxSchema = 16 << 20
)

type schema struct {
	Columns  []store.Column
	Requests []state.Signature
}

// Write writes the file. Before compression, the bytes depend only on the state
// and Meta: they are the same on every CPU.
func (f *File) Write(out io.Writer) error {
	types, err := json.Marshal(schema{f.columns, f.signatures})
	if err != nil {
		return err
	}
	info, states := f.appendInfo(nil), f.appendStates(nil)
	if err := cmp.Or(fits("Meta", info, MaxInfoBytes), fits("schema", types, maxSchema), fits("state", states, MaxStateBytes)); err != nil {
		return err
	}
	w := archive.NewWriter(out, archive.Save)
	return cmp.Or(w.Write(tagInfo, info), w.Write(tagSchema, types), w.Write(tagStates, states))
}

func fits(part string, data []byte, limit int) error {
	if len(data) > limit {
		return fmt.Errorf("the save's %s takes %d bytes, and the limit is %d: make it smaller", part, len(data), limit)
	}
	return nil
}

var le = binary.LittleEndian

func (f *File) appendInfo(dst []byte) []byte {
	dst = le.AppendUint64(le.AppendUint64(le.AppendUint64(dst, uint64(f.Tick)), f.Hash), f.Seed)
	dst = archive.AppendCount(dst, len(f.Rules))
	for _, rule := range f.Rules {
		dst = archive.AppendBytes(archive.AppendBytes(dst, rule.Name), rule.Value)
	}
	dst = archive.AppendCount(dst, len(f.Meta))
	for _, key := range slices.Sorted(maps.Keys(f.Meta)) {
		dst = archive.AppendBytes(archive.AppendBytes(dst, key), f.Meta[key])
	}
	return dst
}

func (f *File) appendStates(dst []byte) []byte {
	dst = archive.AppendCount(le.AppendUint64(dst, uint64(f.origin)), len(f.steps))
	for _, s := range f.steps {
		dst = archive.AppendCount(le.AppendUint64(dst, s.hash), len(s.changes))
		for _, c := range s.changes {
			dst = archive.AppendCount(archive.AppendCount(archive.AppendCount(dst, c.column), c.length), len(c.pages))
			for _, p := range c.pages {
				dst = append(archive.AppendCount(archive.AppendCount(dst, p.index), len(p.rows)), p.rows...)
			}
		}
	}
	return dst
}
