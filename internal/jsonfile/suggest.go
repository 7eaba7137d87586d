package jsonfile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	maxListed   = 16
	maxCompared = 128
)

// Unknown records that a name at v is none of the valid ones. The remedy is the
// nearest of them or, if none is near, the list.
func (v *Value) Unknown(noun, name string, valid []string) {
	remedy := "check its spelling"
	if v.file.found < MaxProblems { // the search is slow
		remedy = Suggest(noun, name, valid)
	}
	v.Failf("unknown %s %q: %s", noun, shorten(name, 40), remedy)
}

// Suggest returns the remedy that Unknown gives.
func Suggest(noun, name string, valid []string) string {
	if len(valid) == 0 {
		return fmt.Sprintf("remove it, since there is no %s to choose from", noun)
	}
	nearest, least := "", 0
	for i, candidate := range valid {
		if d := levenshtein.ComputeDistance(fold(name), fold(candidate)); i == 0 || d < least {
			nearest, least = candidate, d
		}
	}
	if n := utf8.RuneCountInString(nearest); least <= (n+1)/2 && least < n || least == 0 {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	if len(valid) > maxListed {
		return fmt.Sprintf("use one of the %d that exist, such as %q", len(valid), nearest)
	}
	quoted := make([]string, len(valid))
	for i, candidate := range valid {
		quoted[i] = strconv.Quote(candidate)
	}
	return "use one of " + strings.Join(quoted, ", ")
}

func fold(name string) string { return strings.ToLower(shorten(name, maxCompared)) }
