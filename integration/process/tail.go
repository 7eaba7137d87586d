package process

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
)

// tailBytes is how much of a program's standard error a fault shows.
const tailBytes = 2 << 10

// tail keeps the end of a program's standard error, and notices a flood.
type tail struct {
	flooded func(error)

	mu      sync.Mutex
	text    []byte
	written int // since renew
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p[max(0, len(p)-tailBytes):]...)
	t.text = t.text[:copy(t.text, t.text[max(0, len(t.text)-tailBytes):])]
	if t.written += len(p); t.written > MaxStderrBytes {
		t.written = 0
		t.flooded(fmt.Errorf("it wrote over %d MiB to standard error in one window: log less, or to a file", MaxStderrBytes>>20))
	}
	return len(p), nil
}

func (t *tail) renew() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.written = 0
}

// explain adds the text to an error, less anything that a terminal would obey.
func (t *tail) explain(err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			return r
		}
		return -1
	}, strings.ToValidUTF8(string(t.text), "?")))
	if text == "" {
		return err
	}
	return fmt.Errorf("%w\nthe end of its standard error:\n%s", err, text)
}
