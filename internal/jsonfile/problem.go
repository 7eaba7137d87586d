package jsonfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

type problem struct {
	offset        int
	path, message string
}

func (f *file) fail(offset int, path, message string) {
	if f.found++; f.found <= f.listed {
		f.problems = append(f.problems, problem{offset, path, message})
	}
}

func (f *file) err() error {
	if f.found == 0 {
		return nil
	}
	slices.SortStableFunc(f.problems, func(a, b problem) int { return cmp.Compare(a.offset, b.offset) })
	var lines []string
	line, column, at := f.firstLine, 1, 0
	for _, p := range f.problems {
		line, column = advance(line, column, f.text[at:p.offset])
		at = p.offset
		if p.path != "" {
			p.message = p.path + ": " + p.message
		}
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", f.name, line, column, p.message))
	}
	if more := f.found - len(f.problems); more > 0 {
		lines = append(lines, fmt.Sprintf("%s: and %d more: mend these first", f.name, more))
	}
	return errors.New(strings.Join(lines, "\n"))
}

// advance returns the position after some text. Columns count characters, from 1.
func advance(line, column int, text []byte) (int, int) {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		return line + bytes.Count(text, []byte("\n")), 1 + utf8.RuneCount(text[last+1:])
	}
	return line, column + utf8.RuneCount(text)
}

// ListUpTo replaces MaxProblems for v's whole file.
func (v *Value) ListUpTo(problems int) { v.file.listed = problems }

// Failf records a problem at v, to be worded as "cause: remedy". Only the first
// problem of a value is kept, since later ones would follow from it.
func (v *Value) Failf(format string, args ...any) {
	if v.failed {
		return
	}
	v.file.fail(v.offset, v.Path(), fmt.Sprintf(format, args...))
	v.failed = true
	for at := v; at != nil; at = at.parent {
		at.spoilt = true
	}
}

// Sound reports whether no problem has been found at or inside v. Ask it before
// checking parts against each other, which a getter's default would mislead.
func (v *Value) Sound() bool { return !v.spoilt }

// Err lists the problems found so far in v's whole file, a line each, or is nil.
func (v *Value) Err() error { return v.file.err() }

func shorten(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return fmt.Sprintf("%.*s...", most, text)
}
