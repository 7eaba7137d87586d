package abi

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
)

// Limits on the warnings that wait to be taken. Past the first, the oldest go.
const (
	MaxWarnings     = 256
	MaxWarningBytes = 4096
)

type warningQueue struct {
	mu    sync.Mutex
	lines []string
	lost  int64
}

var warnings warningQueue

// logger keeps what it is given for [NextWarning].
var logger = slog.New(slog.NewTextHandler(&warnings, &slog.HandlerOptions{
	Level: slog.LevelWarn,
	ReplaceAttr: func(groups []string, a slog.Attr) slog.Attr {
		if groups == nil && (a.Key == slog.TimeKey || a.Key == slog.LevelKey) {
			return slog.Attr{}
		}
		return a
	},
}))

// CaptureLog makes a warning even of what a dependency gives to package log, as the
// standard error is the host's. It is for a main package that logs nothing of its own.
func CaptureLog() {
	slog.SetLogLoggerLevel(slog.LevelWarn)
	slog.SetDefault(logger)
}

// Write takes one record.
func (q *warningQueue) Write(line []byte) (int, error) {
	text := strings.ToValidUTF8(string(line[:min(len(line), MaxWarningBytes)]), "")
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.lines) == MaxWarnings {
		q.lines = slices.Delete(q.lines, 0, 1)
		q.lost++
	}
	q.lines = append(q.lines, strings.TrimSuffix(text, "\n"))
	return len(line), nil
}

func (q *warningQueue) clear() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lines, q.lost = nil, 0
}

// NextWarning is st_next_warning.
func NextWarning(out Out[byte]) error {
	q := &warnings
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.lines) == 0 {
		return Nothing
	}
	text := q.lines[0]
	if q.lost > 0 {
		text += fmt.Sprintf(" earlier_warnings_lost=%d", q.lost)
	}
	if err := PutText(out, text); err != nil {
		return err
	}
	q.lines, q.lost = slices.Delete(q.lines, 0, 1), 0
	return nil
}
