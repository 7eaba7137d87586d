package released_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadowtick/shadowtick/internal/frozen"
)

// manifest is in the form of sha256sum, with paths from the module's folder.
const manifest = "SHA256SUMS"

// frozenFolders hold nothing but files that may never change.
var frozenFolders = []string{"integration/released/testdata", "save/testdata", "replay/testdata", "internal/wire/testdata", "testdata/cases"}

// sums returns a line of the manifest for each fixture.
func sums(module fs.FS) (lines []string) {
	for _, folder := range frozenFolders {
		_ = fs.WalkDir(module, folder, func(path string, entry fs.DirEntry, err error) error { // audit tells what is missing
			switch {
			case err != nil:
			case entry.IsDir() && entry.Name() == "fuzz":
				return fs.SkipDir
			case !entry.IsDir() && entry.Name() != "README.md" && entry.Name()[0] != '.':
				lines = append(lines, fmt.Sprintf("%x  %s", sha256.Sum256(must(fs.ReadFile(module, path))), path))
			}
			return err
		})
	}
	return lines
}

func pathOf(line string) string {
	_, path, _ := strings.Cut(line, "  ")
	return path
}

// audit returns the paths that are not as listed, and the lines of those that are not listed.
func audit(listed, found []string) (altered, added []string) {
	for _, line := range frozen.Missing(listed, found) {
		altered = append(altered, pathOf(line))
	}
	return altered, slices.DeleteFunc(frozen.Missing(found, listed), func(line string) bool { return slices.Contains(altered, pathOf(line)) })
}

func TestTheManifestHasEveryFixtureUnchanged(t *testing.T) {
	var listed []string
	text, _ := os.ReadFile(manifest) // without it, every fixture is unlisted
	if len(text) > 0 {
		listed = frozen.Lines(text)
	}
	altered, added := audit(listed, sums(os.DirFS(frozen.Root(t))))
	for _, path := range altered {
		t.Errorf("%s was edited or removed, but it stands for what users have: restore it, and add a new file instead (docs/compatibility.md)", path)
	}
	for _, line := range added {
		if text = fmt.Appendln(text, line); !frozen.Freezing() {
			t.Errorf("%s is not in the manifest: run integration/released/freeze", pathOf(line))
		}
	}
	if frozen.Freezing() && !t.Failed() {
		ok(os.WriteFile(manifest, text, 0o644))
	}
}

func TestTheAuditNoticesAnEditARemovalAndAnAddition(t *testing.T) {
	module := fstest.MapFS{"save/testdata/edited": {Data: []byte("a\n")}, "save/testdata/kept": {}, "replay/testdata/removed": {}}
	listed := sums(module)
	module["save/testdata/edited"].Data, module["save/testdata/added"] = []byte("a\r\n"), &fstest.MapFile{}
	delete(module, "replay/testdata/removed")
	altered, added := audit(listed, sums(module))
	if !slices.Equal(altered, []string{"save/testdata/edited", "replay/testdata/removed"}) || len(added) != 1 || pathOf(added[0]) != "save/testdata/added" {
		t.Errorf("got %q and %q", altered, added)
	}
}
