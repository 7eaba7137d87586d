package save

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/store"
)

// MarshalJSON gives the hashes and the seed as text, which JavaScript can hold.
func (info Info) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Tick        cadence.Tick      `json:"tick"`
		Hash        string            `json:"hash"`
		Seed        uint64            `json:"seed,string"`
		Fingerprint string            `json:"fingerprint"`
		Rules       Rules             `json:"rules"`
		Meta        map[string]string `json:"meta"`
	}{info.Tick, fmt.Sprintf("%016x", info.Hash), info.Seed, fmt.Sprintf("%016x", info.Rules.Fingerprint()), info.Rules, info.Meta})
}

// shownRow is a row of a table or list.
type shownRow struct {
	Row    int             `json:"row"`
	Entity entity.ID       `json:"entity,omitzero"`
	ID     uint64          `json:"id,omitzero"`
	Value  json.RawMessage `json:"value"`
}

// WriteJSON writes the Info and, under "state", every fragment of the last state
// that holds anything, with a line for each row. It is for people and tools to
// read, and cannot be loaded.
func (f *File) WriteJSON(out io.Writer) error {
	info, err := f.MarshalJSON()
	if err != nil {
		return err
	}
	w, state, separator := bufio.NewWriter(out), f.contents(f.Tick), ""
	fmt.Fprintf(w, `{"kind":"save",%s,"state":{`, info[1:len(info)-1])
	for _, about := range f.columns {
		c := state.columns[about.Name]
		if len(c.pages) == 0 && c.length == 0 {
			continue
		}
		name, _ := json.Marshal(c.Name)
		fmt.Fprintf(w, "%s\n%s:", separator, name)
		if separator, err = ",", state.writeColumn(w, c); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	fmt.Fprint(w, "\n}}\n")
	return w.Flush()
}

func (c *contents) writeColumn(w io.Writer, of *column) (err error) {
	if of.Form == store.FormCell {
		value, err := codec.ToJSON(of.Row, of.row(0))
		fmt.Fprintf(w, "%s", value)
		return err
	}
	fmt.Fprint(w, "[")
	separator := ""
	item := func(value any) {
		if err == nil {
			var text []byte
			text, err = json.Marshal(value)
			fmt.Fprintf(w, "%s\n %s", separator, text)
			separator = ","
		}
	}
	if isBlock(of.Name) {
		for _, r := range c.block(of) {
			item(r)
		}
	} else {
		c.showRows(of, func(row shownRow, problem error) {
			if err == nil && problem != nil {
				err = problem
			}
			item(row)
		})
	}
	fmt.Fprint(w, "]")
	return err
}

// showRows leaves out the rows that are all zero.
func (c *contents) showRows(of *column, show func(shownRow, error)) {
	row := of.Row
	wrapped := wrapsValue(of.Column) && of.Form == store.FormTable && len(row.Fields()) == 2
	if wrapped { // the entity is shown beside the value
		row = row.Fields()[1].Type
	}
	for _, index := range written(of) {
		for i := index * store.PageRows; i < (index+1)*store.PageRows; i++ {
			data := of.row(i)
			if blank(data) {
				continue
			}
			if wrapped {
				data, _ = of.Row.Fields()[0].Type.Skip(data)
			}
			value, err := codec.ToJSON(row, data)
			shown := shownRow{Row: i, Value: value}
			shown.Entity, shown.ID = c.subject(of, i)
			show(shown, err)
		}
	}
}
