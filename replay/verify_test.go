package replay

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestVerifyPassesOnlyAWholeFileThatMatches(t *testing.T) {
	path, s := filepath.Join(t.TempDir(), "game.replay"), start(t, plainGame())
	if _, err := Verify(t.Context(), path, plainGame()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no file: %v", err)
	}
	recorder := must(Create(path, s, Options{KeyframeEvery: 20}))
	runTo(t, s, 100)
	ok(recorder.Close())
	ok(recorder.Close())
	if err := recorder.file.Close(); !errors.Is(err, os.ErrClosed) {
		t.Errorf("Close left the file open: %v", err)
	}
	if _, err := Create(path, s, Options{KeyframeEvery: -1}); err == nil { // and the file must survive
		t.Error("Create took a negative KeyframeEvery")
	}
	if info, err := Verify(t.Context(), path, plainGame()); err != nil || info.Last != 100 || info.Hash != s.Hash() {
		t.Errorf("a whole file: tick %d, %v", info.Last, err)
	}
	other := plainGame()
	other.Version = "other"
	if info, err := Verify(t.Context(), path, other); err == nil || info.Last != 100 {
		t.Errorf("with other rules: tick %d, %v", info.Last, err)
	}

	ok(os.Truncate(path, must(os.Stat(path)).Size()*3/4))
	if info, err := Verify(t.Context(), path, plainGame()); !errors.Is(err, ErrCutOff) || !info.CutOff || info.Last < 40 || info.Last >= 100 {
		t.Errorf("a cut file: tick %d, %v", info.Last, err)
	}
	_, err := Verify(t.Context(), path, game(nil, 16))
	if m, differs := errors.AsType[*Mismatch](err); !differs || m.Tick != 16 || errors.Is(err, ErrCutOff) {
		t.Errorf("a cut file that also differs: %v", err)
	}
}
