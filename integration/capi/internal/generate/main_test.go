package main

import (
	"strings"
	"testing"
)

func TestTheGeneratedFilesFollowTheHeader(t *testing.T) {
	files, err := stale("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	for path := range files {
		t.Errorf("%s is stale: run go generate ./integration/capi", path)
	}
}

func TestAHeaderThatBreaksTheRulesIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"/* Does it. */\nst_status st_it(void);":                                "st_it does not say which threads",
		"/* [any] */\nst_status st_a(void);\nst_status st_b(void);":             "st_b does not say which threads",
		"typedef struct st_a {\n\tuint32_t a;\n\tuint64_t b;\n} st_a;":          "hidden padding before b",
		"typedef struct st_a {\n\tuint64_t a;\n\tuint32_t b;\n} st_a;":          "hidden padding at its end",
		"typedef struct st_a {\n\tlong a;\n} st_a;":                             "use a fixed-width one",
		"typedef struct st_a {\n\tchar *a;\n} st_a;":                            "cannot read the field",
		"enum { ST_A, ST_B };":                                                  "give it a decimal value",
		"/* [any] */\nst_status st_a(char **names);":                            "cannot read the parameter",
		"/* [any] */\nst_status st_a(void);\n/* [any] */\nst_status st_b(void)": "cannot read",
	} {
		if _, err := parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
