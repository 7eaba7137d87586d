package save

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// contents is one whole state, readable by its schema alone.
type contents struct {
	columns    map[string]*column
	signatures []state.Signature
}

type column struct {
	store.Column
	length int
	pages  map[int][]byte

	split      [][]byte // the rows of the last page read
	splitIndex int
}

func (f *File) contents(tick cadence.Tick) *contents {
	c := &contents{columns: map[string]*column{}, signatures: f.signatures}
	for _, about := range f.columns {
		c.columns[about.Name] = &column{Column: about, pages: map[int][]byte{}, splitIndex: -1}
	}
	for _, s := range f.steps[:tick-f.First()+1] {
		for _, change := range s.changes {
			to := c.columns[f.columns[change.column].Name]
			to.length = change.length
			for _, p := range change.pages {
				if to.pages[p.index] = p.rows; len(p.rows) == 0 {
					delete(to.pages, p.index)
				}
			}
		}
	}
	return c
}

// row returns the bytes of a row, which are zero if it was never written.
func (c *column) row(i int) []byte {
	if index := i / c.Form.Rows(); index != c.splitIndex {
		c.split, _ = splitRows(c.Column, c.pages[index])
		c.splitIndex = index
	}
	if c.split == nil {
		return make([]byte, c.Row.Size())
	}
	return c.split[i%c.Form.Rows()]
}

// written returns the indices of the pages that any of the columns has, in order.
func written(columns ...*column) []int {
	var indices []int
	for _, c := range columns {
		indices = slices.AppendSeq(indices, maps.Keys(c.pages))
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}

func blank(row []byte) bool { return len(bytes.Trim(row, "\x00")) == 0 }

// word returns eight bytes of a row of a column, or 0 if there are none such.
func (c *contents) word(name string, row, index int) uint64 {
	if from := c.columns[name]; from != nil && len(from.row(row)) >= 8*index+8 {
		return binary.LittleEndian.Uint64(from.row(row)[8*index:])
	}
	return 0
}

// subject says whose a row is: an entity's, a ticklite's (with its owner), or
// nobody's.
func (c *contents) subject(of *column, row int) (id entity.ID, ticklite uint64) {
	kind, name := owner(of.Name)
	switch {
	case kind == "ticklite":
		return entity.ID(c.word("schedules/"+name, row, 1)), c.word("schedules/"+name, row, 0)
	case of.Name == "entities", of.Form == store.FormTable && (kind == "attribute" || slices.Contains(bySlot, of.Name)):
		if generation := uint32(c.word("entities", row, 0)); generation != 0 {
			return entity.ID(row)<<32 | entity.ID(generation), 0
		}
	}
	return 0, 0
}

// bySlot lists the runtime's own tables that have a row for each entity slot.
var bySlot = []string{"physics/bodies", "physics/positions", "physics/velocities", "physics/turning", "physics/calm", "physics/joints", "physics/strains"}

// request is one of a block's requests, in words.
type request struct {
	Source entity.ID `json:"source"`
	Text   string    `json:"request"`

	bytes []byte
}

// block returns the requests that a system's last block held.
func (c *contents) block(of *column) (requests []request) {
	var block []byte
	for i := range of.length {
		if row := of.row(i); len(row) > 4 { // a string: its length, and then its bytes
			block = append(block, row[4:]...)
		}
	}
	for r := range state.RequestsOf(block) {
		requests = append(requests, request{r.Source, r.Describe(c.signatures), r.Bytes})
	}
	return requests
}

func isBlock(column string) bool { return strings.HasPrefix(column, "blocks/") }
