package jsonfile_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// readAll gives the JSON of each good line and the position of each bad one.
func readAll(lines *jsonfile.Lines) (got []string) {
	for {
		v, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return got
		case err != nil:
			got = append(got, strings.Fields(err.Error())[0])
		default:
			got = append(got, string(v.JSON()))
		}
	}
}

func TestLinesCarryOnPastBadOnes(t *testing.T) {
	want := []string{`"é"`, "in:4:3:", "in:5:1:", "[3]"}
	for form, text := range asSaved("\"é\"\n \n// note\n[2\n" + strings.Repeat("1", jsonfile.MaxLineBytes+1) + "\n[3,]") {
		lines := jsonfile.NewLines("in", iotest.OneByteReader(strings.NewReader(text)))
		if got := readAll(lines); !slices.Equal(got, want) || lines.Err() != nil {
			t.Errorf("%s: got %.40q, %v", form, got, lines.Err())
		}
	}
}

func TestABrokenStreamIsReported(t *testing.T) {
	lines := jsonfile.NewLines("in", io.MultiReader(strings.NewReader("[1]\n"), iotest.ErrReader(io.ErrClosedPipe)))
	if got := readAll(lines); len(got) != 1 || !errors.Is(lines.Err(), io.ErrClosedPipe) {
		t.Errorf("got %q, %v", got, lines.Err())
	}
}
