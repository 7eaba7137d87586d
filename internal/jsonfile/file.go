// Package jsonfile reads JSON that a person wrote, and says where it is wrong.
//
// [Parse] takes a file as editors save it: with a byte-order mark, in UTF-16,
// with any line ending, comments and trailing commas. It returns the root
// [Value], whose getters do not fail. They record a problem and return a default,
// so that one pass finds every mistake, and [Value.Err] then lists them as
// "file:line:column: path: cause: remedy". [Lines] does the same for a stream.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one file.
const (
	MaxBytes  = 32 << 20
	MaxDepth  = 64
	MaxValues = 1 << 21
	// MaxProblems is how many problems are listed. The rest are only counted.
	MaxProblems = 20
)

type file struct {
	name      string
	text      []byte // UTF-8, with \n for every line ending
	firstLine int
	streamed  bool // it is one line of a stream
	problems  []problem
	found     int
	listed    int // the most problems to keep
}

// Read returns the bytes of a file, but no more than Parse needs to refuse it.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer f.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(f, MaxBytes+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w: give the path of a file that can be read", path, err)
}

// Parse returns the root of a file, or the first error in its syntax. The name is
// for messages. The result keeps no reference to data.
func Parse(name string, data []byte) (*Value, error) {
	text, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	return (&file{name: name, text: text, firstLine: 1, listed: MaxProblems}).parse()
}

// Decode returns a copy of a text file with no byte-order mark and with \n for
// every line ending. UTF-16 becomes UTF-8, and other bytes stay as they are.
func Decode(name string, data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB: make it smaller", name, MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked(data)), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: save the file as UTF-8", name, err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// unmarked knows UTF-16 by the zero half of each ASCII character. UTF-8 text has no zeros.
func unmarked(data []byte) transform.Transformer {
	var zeros [2]int
	for i, c := range data {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case len(data)%2 == 1 || max(zeros[0], zeros[1]) <= max(len(data)/16, 2*min(zeros[0], zeros[1])):
		return transform.Nop
	case zeros[0] > zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
}

// decoder follows a byte-order mark. It leaves bad UTF-8 as it is, to be refused
// rather than turned into a wrong name.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

func (f *file) checkEncoding() {
	for at := 0; at < len(f.text); {
		r, size := utf8.DecodeRune(f.text[at:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			f.fail(at, "", fmt.Sprintf("byte 0x%02X is not UTF-8 text: save the file as UTF-8 or UTF-16", f.text[at]))
			return
		}
		at += size
	}
}
