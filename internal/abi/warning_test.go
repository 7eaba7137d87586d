package abi

import (
	"log"
	"log/slog"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestImportingLeavesTheDefaultLoggerAlone(t *testing.T) {
	if slog.Default() == logger {
		t.Error("the program's log goes to the warnings")
	}
}

func TestWarningsAreBoundedAndSayHowManyWereLost(t *testing.T) {
	h := trial{T: t}
	defer log.SetFlags(log.Flags())
	defer log.SetOutput(log.Writer())
	defer slog.SetDefault(slog.Default())
	defer slog.SetLogLoggerLevel(slog.LevelInfo)
	CaptureLog()
	h.warnings()
	for i := range MaxWarnings + 2 {
		logger.Warn("trouble", "n", i)
	}
	logger.Debug("not a warning")
	log.Print(strings.Repeat("é", MaxWarningBytes))
	if first := string(h.fetch(NextWarning)); first != "msg=trouble n=3 earlier_warnings_lost=3\x00" {
		t.Errorf("the first is %q", first)
	}
	rest := h.warnings()
	if last := rest[len(rest)-1]; len(rest) != MaxWarnings-1 || len(last) > MaxWarningBytes || !utf8.ValidString(last) || !strings.Contains(last, "éé") {
		t.Errorf("%d follow, the last of %d bytes", len(rest), len(last))
	}
}
