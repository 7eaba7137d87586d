package sheet

import (
	"encoding/binary"
	"math"
	"regexp"
	"strings"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// number is a cell's text as a plain decimal, and what it shows of its file's habits.
type number struct {
	decimal string
	// mark is the decimal mark that the text has or implies, or 0 for none.
	mark byte
	// doubtful says that the mark might as well separate thousands, as in 1,234.
	doubtful bool
}

var (
	ungrouped = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$`)
	doubtful  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	grouped   = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[ ']\d{3})+))([.,]\d+)?$`)
	typeset   = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2019", "'")
)

// readNumber takes a decimal point or comma, groups of thousands and a percent sign.
func readNumber(text string) (n number, ok bool) {
	text, percent := strings.CutSuffix(typeset.Replace(text), "%")
	text = strings.TrimSpace(text)
	if ungrouped.MatchString(text) {
		n = number{decimal: strings.Replace(text, ",", ".", 1), doubtful: doubtful.MatchString(text)}
		if i := strings.IndexAny(text, ".,"); i >= 0 {
			n.mark = text[i]
		}
	} else if parts := grouped.FindStringSubmatch(text); parts != nil {
		whole, fraction := parts[1], parts[2]
		group := whole[len(whole)-4]
		n.decimal = strings.NewReplacer(string(group), "", "'", "", " ", "").Replace(whole)
		if fraction != "" {
			if n.mark, n.decimal = fraction[0], n.decimal+"."+fraction[1:]; n.mark == group {
				return n, false
			}
		} else if group == '.' || group == ',' {
			n.mark = '.' + ',' - group
		}
	} else {
		return n, false
	}
	if percent {
		n.decimal += "e-2"
	}
	return n, !percent || !strings.ContainsAny(text, "eE")
}

func isFixed(t *codec.Type) bool { return t.Kind() == codec.KindQ32 || t.Kind() == codec.KindQ16 }

func isNumber(t *codec.Type) bool { return isFixed(t) || strings.Contains(string(t.Kind()), "int") }

// appendNumber appends the value of a plain decimal, which never passes through a float.
func appendNumber(dst []byte, t *codec.Type, at place, decimal string) []byte {
	if !isFixed(t) {
		return appendBits(dst, wholeBits(t, at, decimal), t.Size())
	}
	wide, err := fixed.Parse(decimal)
	if t.Kind() == codec.KindQ16 {
		var narrow fixed.Q16
		err = narrow.UnmarshalText([]byte(decimal))
		wide = fixed.Q32(narrow)
	}
	if err != nil {
		at.Failf("%s", strings.TrimPrefix(err.Error(), "fixed: "))
	}
	return appendBits(dst, uint64(wide), t.Size())
}

func wholeBits(t *codec.Type, at place, decimal string) uint64 {
	var below, above uint64 = 0, math.MaxUint64 >> (64 - 8*t.Size())
	if t.Kind()[0] != 'u' {
		below, above = above/2+1, above/2
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(decimal, "+"), "-")
	switch n, ok := jsonfile.Whole(digits); {
	case ok && negative && n <= below:
		return -n
	case ok && !negative && n <= above:
		return n
	}
	at.Failf("found %.40s: use a whole number from %d to %d", decimal, int64(-below), above)
	return 0
}

func appendBits(dst []byte, bits uint64, size int) []byte {
	return binary.LittleEndian.AppendUint64(dst, bits)[:len(dst)+size]
}

func appendBool(dst []byte, value bool) []byte {
	if value {
		return append(dst, 1)
	}
	return append(dst, 0)
}
