package save

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/store"
)

const (
	maxEntries = 1 << 16 // rules, Meta keys, columns or verbs
	maxSteps   = 1 << 17
	maxTick    = 1 << 60
)

// Read reads a whole save, and checks its checksums and that every value fits its
// schema. Loading checks the hashes.
func Read(in io.Reader) (*File, error) {
	r, err := archive.NewReader(in, archive.Save)
	if err != nil {
		return nil, err
	}
	f := new(File)
	if f.Info, err = readInfo(r); err != nil {
		return nil, err
	}
	if err := record(r, tagSchema, maxSchema, f.parseSchema); err != nil {
		return nil, err
	}
	if err := record(r, tagStates, MaxStateBytes, f.parseStates); err != nil {
		return nil, err
	}
	if n, _ := io.ReadFull(in, make([]byte, 1)); n > 0 {
		return nil, archive.Damaged("bytes follow its end")
	}
	return f, nil
}

func record(r *archive.Reader, want byte, limit int, parse func([]byte) error) error {
	tag, data, err := r.Next(limit)
	switch {
	case errors.Is(err, io.EOF):
		return archive.ErrCut
	case err != nil:
		return err
	case tag != want:
		return archive.Damaged("record %q stands where %q should", tag, want)
	}
	if err := parse(data); err != nil {
		return archive.Damaged("%w", err)
	}
	return nil
}

func readInfo(r *archive.Reader) (info Info, err error) {
	if err := record(r, tagInfo, MaxInfoBytes, info.parse); err != nil {
		return Info{}, err
	}
	return info, nil
}

func (info *Info) parse(data []byte) error {
	c := archive.NewCursor(data)
	info.Tick, info.Hash, info.Seed = cadence.Tick(c.Uint64()), c.Uint64(), c.Uint64()
	for i := range c.Count(maxEntries, 8) {
		info.Rules = append(info.Rules, Rule{Name: string(c.Bytes()), Value: string(c.Bytes())})
		if i > 0 && info.Rules[i].Name <= info.Rules[i-1].Name {
			c.Fail("the rules are out of order")
		}
	}
	info.Meta = map[string]string{}
	for range c.Count(maxEntries, 8) {
		key := string(c.Bytes())
		info.Meta[key] = string(c.Bytes())
	}
	if info.Tick < 0 || info.Tick > maxTick {
		c.Fail("its tick is %d", info.Tick)
	}
	return c.End()
}

func (f *File) parseSchema(data []byte) error {
	var s schema
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if max(len(s.Columns), len(s.Requests)) > maxEntries {
		return errors.New("its schema is too long")
	}
	for i, c := range s.Columns {
		known := c.Form == store.FormTable || c.Form == store.FormList || c.Form == store.FormCell
		if !known || c.Row == nil || i > 0 && c.Name <= s.Columns[i-1].Name {
			return fmt.Errorf("column %.200q is malformed", c.Name)
		}
	}
	f.columns, f.signatures = s.Columns, s.Requests
	return nil
}

func (f *File) parseStates(data []byte) error {
	c := archive.NewCursor(data)
	f.origin = cadence.Tick(c.Uint64())
	f.steps = make([]step, c.Count(maxSteps, 12))
	for i := range f.steps {
		s := &f.steps[i]
		s.hash, s.changes = c.Uint64(), make([]change, c.Count(len(f.columns), 12))
		for j := range s.changes {
			if s.changes[j] = f.parseChange(c); j > 0 && s.changes[j].column <= s.changes[j-1].column {
				c.Fail("its columns are out of order")
			}
		}
	}
	if len(f.steps) == 0 || f.First() < 0 || f.steps[len(f.steps)-1].hash != f.Hash || f.origin != 0 && f.origin != f.First() {
		c.Fail("its states do not lead to tick %d", f.Tick)
	}
	return c.End()
}

func (f *File) parseChange(c *archive.Cursor) change {
	ch := change{column: c.Count(len(f.columns)-1, 0), length: c.Count(store.MaxRows, 0)}
	column, pages := f.columns[ch.column], store.MaxRows/store.PageRows
	if column.Form == store.FormCell {
		pages = 1
	}
	if ch.length > 0 && column.Form != store.FormList {
		c.Fail("%s has a length", column.Name)
	}
	ch.pages = make([]page, c.Count(pages, 8))
	for i := range ch.pages {
		p := page{index: c.Count(pages-1, 0), rows: c.Bytes()}
		if _, err := splitRows(column, p.rows); err != nil {
			c.Fail("%s: %v", column.Name, err)
		}
		if ch.pages[i] = p; i > 0 && p.index <= ch.pages[i-1].index {
			c.Fail("the pages of %s are out of order", column.Name)
		}
	}
	return ch
}

// splitRows cuts a page into its rows. A page with no bytes has none.
func splitRows(column store.Column, data []byte) (rows [][]byte, err error) {
	if len(data) == 0 {
		return nil, nil
	}
	rows = make([][]byte, column.Form.Rows())
	for i := range rows {
		rest, err := column.Row.Skip(data)
		if err != nil {
			return nil, err
		}
		rows[i], data = data[:len(data)-len(rest)], rest
	}
	if len(data) > 0 {
		return nil, errors.New("a page is longer than its rows")
	}
	return rows, nil
}
