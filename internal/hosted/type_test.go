package hosted_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/hosted"
)

func manyFields(count int) string {
	fields := make([]string, count)
	for i := range fields {
		fields[i] = fmt.Sprint("bool f", i)
	}
	return strings.Join(fields, ",")
}

func TestTypesHaveTheirSchemas(t *testing.T) {
	for text, want := range map[string]string{
		"":      "{}",
		" vec ": "vec",
		"number damage, id Target, vec path[4], id units[]": "{damage:q32 Target:id path:[4]vec units:list<id>}",
		"bool id,\n\tstring type [ ] , integer n_2[ 1 ]":    "{id:bool type:list<string> n_2:[1]int64}",
		"integer most[2048]":                                "{most:[2048]int64}",
	} {
		s := start(t, configOf("{}", must(hosted.Command("c", text)), must(hosted.Cue("c", text))))
		if got := must(hosted.CommandType(pinned(t, s).World, "c")).String(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
	must(hosted.Command("c", manyFields(hosted.MaxFields)))
}

func TestBadTypesNameTheFieldAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"float":                          `there is no type "float": use number,`,
		"id a, float b":                  `field 2, "float b": there is no type`,
		"id a,":                          `field 2, "": write a type and then a name`,
		"id[]":                           "write a type and then a name",
		"id a b":                         "write a type and then a name",
		"id a[2":                         "write a type and then a name",
		"id a[2][2]":                     "must be 1 to 2048",
		"id a[0]":                        "must be 1 to 2048",
		"id a[-1]":                       "must be 1 to 2048",
		"vec a[1025]":                    "must be 1 to 1024",
		"id a[99999999999999999999]":     "must be 1 to 2048",
		"id _":                           "a name is an ASCII letter",
		"id é":                           "a name is an ASCII letter",
		"id " + strings.Repeat("a", 129): "up to 128",
		"id a, vec a":                    "an earlier field has that name",
		"id a[2048], bool b":             "limit of 16384 bytes",
		manyFields(hosted.MaxFields + 1): "the limit is 256",
	} {
		_, err := hosted.Command("c", text)
		wantError(t, err, want)
	}
	for _, text := range []string{"bool b[8]", "string s", "id units[]"} {
		_, err := hosted.Ticklite("k", text, hosted.Kind{}, idle)
		wantError(t, err, "a ticklite holds only numbers")
	}
}
