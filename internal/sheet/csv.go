package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

var totals = regexp.MustCompile(`^(?i)((grand )?totals?|sum|summe|gesamt|totale|totaal):?$`)

// csvRows turns the records of a grid into rows.
type csvRows struct {
	*Loader
	*grid
	rows    *Rows
	columns []column
	places  []int // of each column in a record
	// witness is the first number that can have only one decimal mark.
	witness struct {
		cell
		text string
		mark byte
	}
}

func (l *Loader) readCSV(rows *Rows, name string, data []byte) *grid {
	r := &csvRows{Loader: l, grid: &grid{name: name}, rows: rows, columns: columnsOf(rows.table.schema, "")}
	text, err := jsonfile.Decode(name, data)
	if err != nil {
		l.report(err)
		return r.grid
	}
	file := cell{r.grid, 0, -1}
	if slices.Contains(text, 0) {
		file.Failf(`this is not UTF-8 or UTF-16 text, and may be a workbook: export it as "CSV UTF-8"`)
		return r.grid
	}
	above, rest := r.findHeader(string(text), r.columns)
	if rest == "" {
		file.Failf("no header was found: start with a row that names the columns %s, between commas, semicolons or tabs", strings.Join(namesOf(r.columns), ", "))
		return r.grid
	}
	titles, row := r.records(above, 1, true)
	records, _ := r.records(rest, row, false)
	if len(records) > 0 && countNamed(r.columns, records[0].cells) > 0 {
		r.read(titles, records[0], records[1:])
	}
	return r.grid
}

func (r *csvRows) read(titles []record, header record, records []record) {
	r.places = r.readHeader(header, r.columns)
	r.rows.unread = r.broken || r.places[0] < 0
	for _, title := range slices.DeleteFunc(titles, r.isNote) {
		if r.looksLikeData(title) {
			cell{r.grid, title.row, -1}.Failf("this looks like data, but is above the header: move the header up, or start this row with #")
		}
	}
	records = slices.DeleteFunc(records, func(found record) bool { return r.isNote(found) || slices.Equal(found.cells, header.cells) })
	r.findWitness(records)
	if last := len(records) - 1; last > 0 && totals.MatchString(records[last].at(r.places[0])) {
		cell{r.grid, records[last].row, r.places[0]}.Failf("this looks like a row of totals: start it with #, or move it up if it is data")
	}
	for _, found := range records {
		before := len(r.problems) + r.unlisted
		if r.refuseFormulaErrors(found) {
			continue
		}
		for at, text := range found.cells {
			if text != "" && header.at(at) == "" {
				cell{r.grid, found.row, at}.Failf("%.40q has no header: add one, such as #notes, or put quotes round a cell that holds a %q", text, r.separator)
			}
		}
		at, key := cell{r.grid, found.row, r.places[0]}, found.at(r.places[0])
		if key != "" && found.filled() == 1 && len(r.columns) > 1 {
			at.Failf("%.40q is alone in its row: start it with # if it is a note, or else fill in another cell", key)
		}
		data := append(appendCount(nil, len(key)), key...)
		for i := 1; i < len(r.columns); i++ {
			data = r.value(data, r.columns[i], cell{r.grid, found.row, r.places[i]}, found.at(r.places[i]))
		}
		if r.places[0] >= 0 && !r.rows.add(at, key, data) {
			return
		}
		if len(r.problems)+r.unlisted == before && !slices.Contains(r.places, -1) {
			r.rows.check(cell{r.grid, found.row, -1}, data)
		}
	}
}

// refuseFormulaErrors looks at the cells that hold data, and reports whether the key is one.
func (r *csvRows) refuseFormulaErrors(found record) (keyless bool) {
	for i, at := range r.places {
		if text := found.at(at); formulaError.MatchString(text) {
			cell{r.grid, found.row, at}.Failf("%s is a spreadsheet's error value: mend the formula, and export again", text)
			found.cells[at], keyless = "", keyless || i == 0
		}
	}
	return keyless
}

// isNote reports whether a row is for people only.
func (r *csvRows) isNote(found record) bool {
	key := found.at(r.places[0])
	if isNote(key) || key == "" && isNote(found.at(0)) && found.filled() == 1 {
		return true
	}
	for at, text := range found.cells {
		if text != "" && !isNote(record{cells: r.header}.at(at)) {
			return false
		}
	}
	return true
}

// looksLikeData finds the rows that sorting a whole sheet puts above its header.
func (r *csvRows) looksLikeData(found record) bool {
	numbers := 0
	for i, c := range r.columns {
		if text := found.at(r.places[i]); text != "" && isNumber(c.t) {
			if _, ok := readNumber(text); !ok {
				return false
			}
			numbers++
		}
	}
	return numbers > 0 && found.at(r.places[0]) != ""
}

func (r *csvRows) findWitness(records []record) {
	for _, found := range records {
		for i, c := range r.columns {
			if !isNumber(c.item()) {
				continue
			}
			for _, text := range c.values(found.at(r.places[i])) {
				if n, ok := readNumber(text); ok && n.mark != 0 && !n.doubtful {
					r.witness.cell, r.witness.text, r.witness.mark = cell{r.grid, found.row, r.places[i]}, text, n.mark
					return
				}
			}
		}
	}
}

func (r *csvRows) value(dst []byte, c column, at cell, text string) []byte {
	if text == "" {
		return appendZero(dst, c.t)
	}
	if c.t.Elem() == nil {
		return r.scalar(dst, c.t, at, text)
	}
	values := c.values(text)
	return appendItems(dst, c.t, at, len(values), func(dst []byte, i int) []byte { return r.scalar(dst, c.item(), at, values[i]) })
}

// The words of a bool, with those that spreadsheets write in German, French, Spanish,
// Portuguese, Italian and Dutch.
const (
	trueWords  = "true yes y 1 wahr vrai verdadero verdadeiro vero waar"
	falseWords = "false no n 0 falsch faux falso onwaar"
)

func (r *csvRows) scalar(dst []byte, t *codec.Type, at cell, text string) []byte {
	switch t.Kind() {
	case codec.KindString:
		return r.text(dst, r.rows, t, at, text)
	case codec.KindBool:
		among := func(words string) bool { return slices.Contains(strings.Fields(words), strings.ToLower(text)) }
		if !among(trueWords) && !among(falseWords) {
			at.Failf("found %.40q: write true or false", text)
		}
		return appendBool(dst, among(trueWords))
	}
	n, ok := readNumber(text)
	var customary byte // the decimal mark that goes with the separator
	if i := strings.IndexRune(",;", r.separator); i >= 0 {
		customary = ".,"[i]
	}
	usual := cmp.Or(r.witness.mark, customary)
	switch {
	case !ok:
		at.Failf("%.40q is not a number: write one such as 12 or -0.5, with no unit", text)
	case n.doubtful && !isFixed(t) && usual != 0 && n.mark != usual && n.mark != customary:
		return appendNumber(dst, t, at, strings.Replace(n.decimal, ".", "", 1))
	case n.doubtful && (n.mark != usual || !isFixed(t)):
		r.failDoubtful(at, t, text, n)
	case n.mark != 0 && n.mark != usual:
		at.Failf("%.40q and %.40q in %v disagree on the decimal mark: use points or commas throughout", text, r.witness.text, r.witness.cell)
	default:
		return appendNumber(dst, t, at, n.decimal)
	}
	return appendZero(dst, t)
}

func (r *csvRows) failDoubtful(at cell, t *codec.Type, text string, n number) {
	const cause = "%q is ambiguous, since its %q may mark decimals or thousands"
	thousands := strings.Replace(text, string(n.mark), "", 1)
	switch {
	case !isFixed(t):
		at.Failf(cause+": write a whole number without it, such as %s", text, n.mark, thousands)
	case r.witness.mark != 0:
		decimals := strings.Replace(text, string(n.mark), string(r.witness.mark), 1)
		at.Failf(cause+", and %v has %.40q: write %s or %s", text, n.mark, r.witness.cell, r.witness.text, decimals, thousands)
	default:
		at.Failf(cause+": write %s, or add a fourth decimal", text, n.mark, thousands)
	}
}
