package replay

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var newFixture = flag.String("new-fixture", "", "record testdata/`NAME`.replay, which must not exist yet")

// A fixture that fails here means that users' replays no longer play.
func TestEveryFixtureStillVerifies(t *testing.T) {
	if *newFixture != "" {
		out := must(os.OpenFile(filepath.Join("testdata", *newFixture+".replay"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
		must(out.Write(tape(t, start(t, plainGame()), 100, 50)))
		ok(out.Close())
	}
	paths := must(filepath.Glob("testdata/*.replay"))
	if len(paths) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			r := must(Open(path))
			defer r.Close()
			p := must(NewPlayer(r, plainGame()))
			defer p.Close()
			ok(p.FastForward(t.Context(), r.Last, nil))
			ok(p.Seek(t.Context(), 75, nil))
			if r.Last != 100 || r.CutOff || must(r.Keyframe(50)).Meta["title"] != "ball" {
				t.Errorf("got %+v", r.Info)
			}
		})
	}
}
