package jsonfile_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, err := unicode.UTF16(order, bom).NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return encoded
}

// asSaved returns a text in each form that editors write.
func asSaved(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"plain":    text,
		"bom":      "\uFEFF" + text,
		"crlf":     crlf,
		"cr":       strings.ReplaceAll(text, "\n", "\r"),
		"utf-16le": utf16(unicode.LittleEndian, unicode.UseBOM, crlf),
		"utf-16be": utf16(unicode.BigEndian, unicode.UseBOM, text),
	}
}

func parse(t *testing.T, text string) *jsonfile.Value {
	t.Helper()
	root, err := jsonfile.Parse("f.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestEverySavedFormGivesTheSameValuesAndPositions(t *testing.T) {
	const clean = "// note\n{\n  \"é\": [1.50, /* , */ \"a//b\",], \"x\": 1,\n} // end"
	forms := asSaved(clean)
	forms["unmarked utf-16le"] = utf16(unicode.LittleEndian, unicode.IgnoreBOM, clean)
	forms["unmarked utf-16be"] = utf16(unicode.BigEndian, unicode.IgnoreBOM, clean)
	for form, text := range forms {
		root := parse(t, text)
		if got := string(root.JSON()); got != `{"é":[1.50,"a//b"],"x":1}` {
			t.Errorf("%s: got %s", form, got)
		}
		root.Object().Get("x").Failf("cause: remedy")
		if got := root.Err().Error(); got != "f.json:3:33: x: cause: remedy" {
			t.Errorf("%s: got %s", form, got)
		}
	}
}

func TestBadTextGivesPlaceAndRemedy(t *testing.T) {
	for _, test := range []struct{ text, place, remedy string }{
		{" \n", "1:1", "the file is empty"},
		{"{\n\"a\": 1\n\"b\": 2}", "3:1", "add the missing comma"},
		{"{\n\"a\": [1\n\n", "2:8", "close every bracket"},
		{"{a: 1}", "1:2", "keys and text in double quotes"},
		{"{'a': 1}", "1:2", "straight double quotes"},
		{`{"é": .5}`, "1:7", "numbers like -0.5"},
		{`{"a": 0,5}`, "1:9", "decimals with a point"},
		{`{"a" 1}`, "1:6", "put a colon"},
		{`{"a": "C:\dir"}`, "1:7", `backslash as \\`},
		{"{}\n{}", "2:1", "one pair of braces"},
		{"{\"a\":\n\"caf\xe9\"}", "2:5", "save the file as UTF-8"},
		{"{\x00\x00\x00}\x00\x00\x00", "1:2", "UTF-8 or UTF-16"},
		{strings.Repeat("[", 1<<20), "1:65", "limit of 64 levels"},
		{"[" + strings.Repeat(",", jsonfile.MaxValues), "1:2097152", "limit of 2097152 values"},
	} {
		_, err := jsonfile.Parse("f.json", []byte(test.text))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "f.json:"+test.place+": ") || !strings.Contains(got, test.remedy) {
			t.Errorf("%.40q: got %q, want %s and %q", test.text, got, test.place, test.remedy)
		}
	}
}

func TestBracketsInStringsAndCommentsAreNotNesting(t *testing.T) {
	deep := strings.Repeat("[", 2*jsonfile.MaxDepth)
	if items := parse(t, `["\"`+deep+`", /* `+deep+" */ // "+deep+"\n1]").Items(9); len(items) != 2 {
		t.Errorf("got %d items", len(items))
	}
}

func TestUnreadableAndOversizedFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.json")
	if _, err := jsonfile.Read(path); !strings.HasPrefix(fmt.Sprint(err), path+": ") {
		t.Errorf("got %v", err)
	}
	if _, err := jsonfile.Parse("f.json", make([]byte, jsonfile.MaxBytes+1)); !strings.Contains(fmt.Sprint(err), "limit of 32 MiB") {
		t.Errorf("got %v", err)
	}
}
