package document

import (
	"encoding/json"
	"strings"
)

// text builds JSON with a line for each member of the objects that it opens.
type text struct {
	bytes []byte
	depth int
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always marshals
	return string(quoted)
}

func (t *text) newline() { t.bytes = append(append(t.bytes, '\n'), strings.Repeat("  ", t.depth)...) }

// put adds a member whose value is JSON already.
func (t *text) put(key, value string) {
	if t.bytes[len(t.bytes)-1] != '{' {
		t.bytes = append(t.bytes, ',')
	}
	t.newline()
	t.bytes = append(append(append(t.bytes, quote(key)...), ": "...), value...)
}

// object adds a member that fill gives members of its own.
func (t *text) object(key string, fill func()) (filled bool) {
	t.put(key, "{")
	return t.close(fill)
}

// optional is object, but adds nothing in place of an empty one.
func (t *text) optional(key string, fill func()) {
	if start := len(t.bytes); !t.object(key, fill) {
		t.bytes = t.bytes[:start]
	}
}

// root makes the whole text.
func (t *text) root(fill func()) []byte {
	t.bytes = append(t.bytes[:0], '{')
	t.close(fill)
	return append(t.bytes, '\n')
}

func (t *text) close(fill func()) (filled bool) {
	start := len(t.bytes)
	t.depth++
	fill()
	t.depth--
	if filled = len(t.bytes) > start; filled {
		t.newline()
	}
	t.bytes = append(t.bytes, '}')
	return filled
}

func list[T any](items []T, each func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = each(item)
	}
	return "[" + strings.Join(parts, ",") + "]"
}
