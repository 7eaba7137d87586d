package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// maxHeaderBytes bounds the text that is tried as a header.
const maxHeaderBytes = 64 << 10

// separatorLine is the first line by which Excel is told the separator. It is no row.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([,;\t|:])"?[,;\t ]*\n`)

// findHeader sets the separator, and cuts the text before the line that names the
// most columns. It returns no rest if none names any.
func (g *grid) findHeader(text string, columns []column) (above, rest string) {
	separators := ",;\t|"
	if line := separatorLine.FindStringSubmatch(text); line != nil {
		text, separators = text[len(line[0]):], line[1]
	}
	var most, widest int
	for at, lines := 0, 0; at < len(text) && lines <= MaxPreamble && most < len(columns); lines++ {
		for _, separator := range separators {
			cells, _ := newReader(text[at:min(len(text), at+maxHeaderBytes)], separator, true).Read()
			named, width := countNamed(columns, cells), record{cells: cells}.filled()
			if named > most || named == most && named > 0 && width > widest && len(above) == at {
				most, widest, g.separator, above, rest = named, width, separator, text[:at], text[at:]
			}
		}
		line, _, _ := strings.Cut(text[at:], "\n")
		at += len(line) + 1
	}
	return above, rest
}

func countNamed(columns []column, cells []string) int {
	var named []int
	for _, text := range cells {
		if i := columnFor(columns, text); i >= 0 && !slices.Contains(named, i) {
			named = append(named, i)
		}
	}
	return len(named)
}

func namesOf(columns []column) (names []string) {
	for _, c := range columns {
		names = append(names, c.name)
	}
	return names
}

// readHeader returns where in a record each column is, or -1.
func (g *grid) readHeader(header record, columns []column) (places []int) {
	g.header, places = header.cells, slices.Repeat([]int{-1}, len(columns))
	var unknown []int
	for at, text := range header.cells {
		switch i := columnFor(columns, text); {
		case text == "" || isNote(text):
		case i < 0:
			unknown = append(unknown, at)
		case places[i] >= 0:
			cell{g, header.row, at}.Failf("the header is a duplicate of that in %v: remove one, or start it with # to have it ignored", cell{g, header.row, places[i]})
		default:
			places[i] = at
		}
	}
	var missing []string
	for i, c := range columns {
		if !c.fits() {
			cell{g, header.row, places[i]}.Failf("%s is a %v, which no cell can hold: write this table in JSON", c.name, c.t)
			places[i] = -1
		} else if places[i] < 0 {
			missing = append(missing, c.name)
		}
	}
	for _, at := range unknown {
		remedy := "remove it, or start its header with # to have it ignored"
		if len(missing) > 0 {
			remedy = jsonfile.Suggest("column", header.cells[at], missing)
		}
		cell{g, header.row, at}.Failf("unknown column %.40q: %s", header.cells[at], remedy)
	}
	for _, name := range missing {
		cell{g, header.row, -1}.Failf("the column %q is missing: add it, even if its cells are empty", name)
	}
	return places
}
