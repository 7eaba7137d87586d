package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"
)

func (f *file) parse() (*Value, error) {
	if len(bytes.TrimSpace(f.text)) == 0 {
		f.fail(0, "", "the file is empty: write a JSON object, such as {}")
		return nil, f.err()
	}
	if f.checkEncoding(); f.found == 0 {
		f.checkLimits()
	}
	if f.found > 0 {
		return nil, f.err()
	}
	// The parser wants a line comment to end with a newline, even the last.
	f.text = append(f.text, '\n')
	root, err := hujson.Parse(f.text)
	if err != nil {
		f.explain(err)
		return nil, f.err()
	}
	return &Value{file: f, node: &root, offset: root.StartOffset}, nil
}

// checkLimits runs before the parser, which bounds neither its stack nor its memory.
func (f *file) checkLimits() {
	depth, values := 0, 1
	for at := 0; at < len(f.text); at += tokenLength(f.text[at:]) {
		switch f.text[at] {
		case '[', '{':
			depth++
			values++
		case ']', '}':
			depth--
		case ',':
			values++
		}
		if depth > MaxDepth {
			f.fail(at, "", fmt.Sprintf("nesting passes the limit of %d levels: close the brackets, or flatten the data", MaxDepth))
			return
		}
		if values > MaxValues {
			f.fail(at, "", fmt.Sprintf("the file passes the limit of %d values: make it smaller", MaxValues))
			return
		}
	}
}

// tokenLength measures the string or comment that text starts with, or else is 1.
func tokenLength(text []byte) int {
	switch {
	case text[0] == '"':
		n := 1
		for ; n < len(text) && text[n] != '"'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return n + 1
	case bytes.HasPrefix(text, []byte("//")):
		comment, _, _ := bytes.Cut(text, []byte("\n"))
		return len(comment)
	case bytes.HasPrefix(text, []byte("/*")):
		comment, _, _ := bytes.Cut(text[2:], []byte("*/"))
		return len(comment) + 4
	}
	return 1
}

// explain records the parser's error, whose position is only in its text.
func (f *file) explain(err error) {
	cause := errors.Unwrap(err)
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil || cause == nil {
		f.fail(0, "", err.Error())
		return
	}
	rest := f.text
	for range line - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	at := min(len(f.text)-len(rest)+column-1, len(bytes.TrimRight(f.text, " \t\n")))
	if errors.Is(cause, io.ErrUnexpectedEOF) {
		message := "the file ends too soon: close every bracket, brace, string and comment"
		if f.streamed {
			message = "the line ends too soon: write each whole value on one line, with no list around them"
		}
		f.fail(at, "", message)
		return
	}
	what, _, _ := strings.Cut(cause.Error(), "\n")
	f.fail(at, "", shorten(what, 80)+": "+syntaxRemedy(what))
}

func syntaxRemedy(cause string) string {
	switch {
	case strings.HasPrefix(cause, `invalid literal: "`):
		return `close the string on its line, and write a backslash as \\`
	case strings.HasPrefix(cause, "invalid literal"):
		return "put keys and text in double quotes, write numbers like -0.5, and true and false in lower case"
	case strings.Contains(cause, "expecting ','"):
		return "add the missing comma, bracket or brace before it"
	case strings.HasSuffix(cause, "after object name"):
		return "put a colon after the key"
	case strings.HasSuffix(cause, "after top-level value"):
		return "keep everything inside one pair of braces"
	case strings.HasSuffix(cause, "at start of object name"):
		return "put a key in double quotes here, and write decimals with a point"
	}
	return `write a JSON value here, with straight double quotes (") round text, plain spaces, and // before a comment`
}
