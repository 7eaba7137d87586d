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
	if f.found++; f.found <= MaxProblems {
		f.problems = append(f.problems, problem{offset, path, message})
	}
}

func (f *file) err() error {
	if f.found == 0 {
		return nil
	}
	slices.SortStableFunc(f.problems, func(a, b problem) int { return cmp.Compare(a.offset, b.offset) })
	var lines []string
	for _, p := range f.problems {
		line, column := f.position(p.offset)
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

// position counts from 1, and columns in characters.
func (f *file) position(offset int) (line, column int) {
	before := f.text[:offset]
	return f.firstLine + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}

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
