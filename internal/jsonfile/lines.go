package jsonfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/transform"
)

// MaxLineBytes bounds one line of a stream.
const MaxLineBytes = 64 << 10

// Lines reads a stream with one value on each line.
type Lines struct {
	name    string
	in      *bufio.Reader
	line    int
	afterCR bool
	err     error
}

// NewLines returns a reader of a stream, in UTF-8 or in UTF-16 with a byte-order mark.
func NewLines(name string, r io.Reader) *Lines {
	return &Lines{name: name, in: bufio.NewReader(transform.NewReader(r, decoder()))}
}

// Next returns the next line that is not blank or a // comment, as soon as it has
// ended. After an error in one line, later ones can still be read. The error is
// io.EOF when the stream has ended or broken: Err says which.
func (l *Lines) Next() (*Value, error) {
	for l.err == nil {
		text := l.readLine()
		f := &file{name: l.name, text: text, firstLine: l.line, streamed: true, listed: MaxProblems}
		if len(text) > MaxLineBytes {
			f.fail(0, "", fmt.Sprintf("the line is over the limit of %d KiB: put one value on each line", MaxLineBytes>>10))
			return nil, f.err()
		}
		if trimmed := bytes.TrimSpace(text); len(trimmed) > 0 && !bytes.HasPrefix(trimmed, []byte("//")) {
			return f.parse()
		}
	}
	return nil, io.EOF
}

// Err returns the error that broke the stream, if one did.
func (l *Lines) Err() error {
	if l.err == nil || errors.Is(l.err, io.EOF) {
		return nil
	}
	return fmt.Errorf("%s:%d: %w", l.name, l.line, l.err)
}

// readLine keeps one byte more than the limit. It never looks past a line's end,
// where a pipe might block.
func (l *Lines) readLine() (text []byte) {
	l.line++
	for {
		var c byte
		if c, l.err = l.in.ReadByte(); l.err != nil {
			return text
		}
		restOfCRLF := l.afterCR && c == '\n'
		l.afterCR = c == '\r'
		switch {
		case restOfCRLF:
		case c == '\n' || c == '\r':
			return text
		case len(text) <= MaxLineBytes:
			text = append(text, c)
		}
	}
}
