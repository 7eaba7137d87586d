package sheet

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// grid is a CSV file, and its problems.
type grid struct {
	name      string
	separator rune
	header    []string
	problems  []problem
	unlisted  int
	broken    bool // some text could not be read
}

// record is one row, numbered from 1 as a spreadsheet shows it.
type record struct {
	row   int
	cells []string
}

func (r record) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r record) filled() (n int) {
	for _, text := range r.cells {
		if text != "" {
			n++
		}
	}
	return n
}

// cell is a place in a grid. Column -1 is a whole row, and row 0 the whole file.
type cell struct {
	grid        *grid
	row, column int
}

type problem struct {
	cell
	message string
}

func (c cell) Failf(format string, args ...any) {
	if g := c.grid; len(g.problems) < MaxProblems {
		g.problems = append(g.problems, problem{c, fmt.Sprintf(format, args...)})
	} else {
		g.unlisted++
	}
}

func (c cell) String() string {
	if c.column < 0 {
		return fmt.Sprintf("row %d", c.row)
	}
	letters := ""
	for n := c.column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	if header := (record{cells: c.grid.header}).at(c.column); header != "" {
		return fmt.Sprintf("row %d, column %s (%.40s)", c.row, letters, strings.Join(strings.Fields(header), " "))
	}
	return fmt.Sprintf("row %d, column %s", c.row, letters)
}

func (g *grid) err() error {
	slices.SortStableFunc(g.problems, func(a, b problem) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) })
	var lines []error
	for _, p := range g.problems {
		if p.row > 0 {
			p.message = p.String() + ": " + p.message
		}
		lines = append(lines, fmt.Errorf("%s: %s", g.name, p.message))
	}
	if g.unlisted > 0 {
		lines = append(lines, fmt.Errorf("%s: and %d more: mend these first", g.name, g.unlisted))
	}
	return errors.Join(lines...)
}

func newReader(text string, separator rune, lazy bool) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = separator, -1, lazy
	r.TrimLeadingSpace = !isBlank(separator) // or it would swallow empty cells
	return r
}

// records splits text whose first row has a number. It leaves out blank rows.
func (g *grid) records(text string, row int, lazy bool) (records []record, next int) {
	for r, values := newReader(text, g.separator, lazy), 0; ; row++ {
		start := r.InputOffset()
		cells, err := r.Read()
		raw := text[start:r.InputOffset()]
		row += len(raw) - len(strings.TrimLeft(raw, "\n"))
		if errors.Is(err, io.EOF) {
			return records, row
		}
		if errors.Is(err, csv.ErrBareQuote) { // as in 5" gun, which can mean one thing only
			cells, err = newReader(raw, g.separator, true).Read()
		}
		if err != nil && !isNote(trim(raw)) {
			cell{g, row, len(cells)}.Failf(`a quotation mark is not closed, or text follows it: put the whole cell in quotes, and write one inside it as ""`)
			g.broken = true
			continue
		}
		for i := range cells {
			if cells[i] = trim(cells[i]); !utf8.ValidString(cells[i]) {
				cell{g, row, i}.Failf(`%.40q is in a legacy encoding, such as Windows-1252, and the file does not say which: save it as "CSV UTF-8"`, cells[i])
				g.broken, cells[i] = true, strings.ToValidUTF8(cells[i], "\ufffd")
			}
		}
		if values += len(cells); values > jsonfile.MaxValues {
			cell{g, row, -1}.Failf("the file passes the limit of %d cells: delete its empty rows and columns, or split it", jsonfile.MaxValues)
			g.broken = true
			return records, row
		}
		if found := (record{row, cells}); found.filled() > 0 {
			records = append(records, found)
		}
	}
}
