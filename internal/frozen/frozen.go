// Package frozen gives this module's tests the fixtures of past releases, which
// are in integration/released/testdata, and compares today's results with them.
package frozen

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/save"
)

// Advice ends the message of a broken promise.
const Advice = "users rely on what was released: keep it, and add the new beside it (docs/compatibility.md)"

// Freezing reports whether the fixtures that are missing are to be made.
func Freezing() bool { return os.Getenv("SHADOWTICK_FREEZE") != "" }

// Root returns the module's folder, from the current one.
func Root(t testing.TB) string {
	t.Helper()
	for _, root := range []string{".", "..", "../..", "../../.."} {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			return root
		}
	}
	t.Fatal("there is no go.mod above the test")
	return ""
}

// Path returns that of a fixture, whose name is as in "v1/world.scene.json".
func Path(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(Root(t), "integration/released/testdata", name)
}

// Read returns a fixture.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Made is Read for a fixture that a release produced. Only if it is missing, and
// Freezing, does today's code produce it.
func Made(t testing.TB, name string, produce func() []byte) []byte {
	t.Helper()
	path := Path(t, name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && Freezing() {
		data := produce()
		if t.Failed() {
			t.FailNow()
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return Read(t, name)
}

// Facts fails the test for each line of a fixture that is not among today's, and
// returns the fixture's.
func Facts(t testing.TB, name string, today []string) []string {
	t.Helper()
	released := Lines(Made(t, name, func() []byte { return []byte(strings.Join(today, "\n") + "\n") }))
	if gone := Missing(released, today); len(gone) > 0 {
		t.Errorf("these of %s no longer hold:\n\t%s\n%s", name, strings.Join(gone, "\n\t"), Advice)
	}
	return released
}

// Lines splits text, whose every line ends with a line feed.
func Lines(text []byte) []string { return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n") }

// Missing returns the items of released that today lacks.
func Missing(released, today []string) (gone []string) {
	have := map[string]bool{}
	for _, item := range today {
		have[item] = true
	}
	for _, item := range released {
		if !have[item] {
			gone = append(gone, item)
		}
	}
	return gone
}

// FloatsAgree reports whether this build is to reproduce a file's hashes. The
// fixtures are from one that fuses no multiply with an add. This does not ask the
// solver's fingerprint, as a change to that would then excuse itself.
func FloatsAgree(rules save.Rules) bool {
	_, floats := rules.Get("float fingerprint")
	return !floats || residue(1+0x1p-30, 1-0x1p-30, -1) == 0
}

//go:noinline
func residue(x, y, negated float64) float64 { return x*y + negated }
