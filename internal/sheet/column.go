package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// column is a part of a row that one cell holds.
type column struct {
	name string
	t    *codec.Type
}

// columnsOf flattens a row's structs and vectors, in the order of its bytes.
func columnsOf(t *codec.Type, name string) (columns []column) {
	switch t.Kind() {
	case codec.KindVec:
		part, _ := codec.For[fixed.Q32]() // which is plain data
		return []column{{name + ".X", part.Schema()}, {name + ".Y", part.Schema()}}
	case codec.KindStruct:
		for _, f := range t.Fields() {
			columns = append(columns, columnsOf(f.Type, strings.TrimPrefix(name+"."+f.Name, "."))...)
		}
		return columns
	}
	return []column{{name, t}}
}

// item returns the type of each value in the column's cells.
func (c column) item() *codec.Type {
	if c.t.Elem() != nil {
		return c.t.Elem()
	}
	return c.t
}

// fits reports whether the column's values can be written in a cell.
func (c column) fits() bool {
	t := c.item()
	return isNumber(t) || t.Kind() == codec.KindString || t.Kind() == codec.KindBool
}

// values returns the text of each value in a cell.
func (c column) values(text string) []string {
	if c.t.Elem() == nil {
		return []string{text}
	}
	values := strings.Split(text, "|")
	for i := range values {
		values[i] = trim(values[i])
	}
	return values
}

func columnFor(columns []column, header string) int {
	header = fold(header)
	return slices.IndexFunc(columns, func(c column) bool { return fold(c.name) == header })
}

// fold makes "Max HP", "max_hp" and "MaxHP" the same.
func fold(header string) string {
	return strings.Map(func(r rune) rune {
		if isBlank(r) || strings.ContainsRune("_-.", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, header)
}

// isBlank includes the characters of no width that pasted text brings.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

// formulaError matches what a spreadsheet writes for a formula that failed, in English
// and in the commonest translations.
var formulaError = regexp.MustCompile(`^(#(N/A|N/D|N/B|NV|GETTING_DATA)|Err:\d{3}|#[¡¿]?(` +
	`REF|VALUE|DIV/0|NAME|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|` +
	`BEZUG|WERT|ZAHL|VALEUR|NOM|NOMBRE|NUL|VALOR|NULO|NOME|NÚM|RIF|VALORE|VERW|WAARDE|NAAM|GETAL)[!?])$`)

func isNote(text string) bool { return strings.HasPrefix(text, "#") && !formulaError.MatchString(text) }
