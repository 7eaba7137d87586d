package main

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"
)

func TestALoadedRunCarriesOnExactly(t *testing.T) {
	onEachSolver(t, func(t *testing.T, solver string) {
		for _, game := range []string{"crates.json", "--agents 8"} {
			flags := game + " --seed 3 --solver " + solver
			want := runSummary(t, flags+" --ticks 90")
			runSummary(t, flags+" --ticks 21 --save a.save")
			orFatal(t, os.RemoveAll("crates.json"))
			runSummary(t, "--load a.save --ticks 30 --save a.save --seed 3")
			if got := runSummary(t, "--load a.save --ticks 39 --record a.replay"); got.Tick != 90 || got.Hash != want.Hash {
				t.Errorf("%s: got %+v, want %+v", game, got, want)
			}
			expectRun(t, exitOK, "verify a.replay", "ticks 51 to 90 match", want.Hash)
		}
	})
}

func TestLoadingIntoAnotherSceneWarnsOfTheChanges(t *testing.T) {
	inScratch(t)
	runSummary(t, "door.json --ticks 10 --save a.save")
	rewrite(t, "door.json", "slow.json", func(data []byte) []byte {
		return bytes.Replace(data, []byte(`"bodies"`), []byte(`"rate": 60, "bodies"`), 1)
	})
	got := expectRun(t, exitOK, "run slow.json --load a.save --ticks 5 --save b.save --record b.replay --json", `"tick":15`)
	if got.stderr != "warning: a.save: rate was \"120\" and is now \"60\"\n" {
		t.Errorf("got %q", got.stderr)
	}
	runSummary(t, "--load b.save --ticks 1")
	expectRun(t, exitOK, "verify b.replay")
}

func TestBadOutputsAreRefusedBeforeTheRun(t *testing.T) {
	inScratch(t)
	runSummary(t, "door.json --ticks 1 --save a.save --record a.replay")
	orFatal(t, os.Link("door.json", "link.json"))
	for args, want := range map[string]string{
		"door.json --save ./door.json":             "would overwrite the scene",
		"door.json --record link.json":             "would overwrite the scene",
		"--load a.save --record a.save":            "would overwrite the save",
		"--save new --record ./new":                "would overwrite the file of --save",
		"--save gone/x --record a.replay":          "--save: cannot write gone/x",
		"--record gone/x":                          "--record: cannot write gone/x",
		"--save .":                                 "not a regular file",
		"--save=":                                  "--save is empty",
		"--load a.save --agents 4":                 "leave out --agents",
		"--load a.save --seed 4 --record a.replay": "its seed is 0",
		"--load a.save --solver chipmunk":          "its solver is portable",
		"--keep 4":                                 "add --save",
		"--keyframes 4":                            "add --record",
	} {
		if got := expectRun(t, exitBadInput, "run --ticks 1000000000 "+args, want); got.stdout != "" {
			t.Errorf("%s: it ran", args)
		}
	}
	expectRun(t, exitOK, "diff a.save a.replay")
	runSummary(t, "door.json --ticks 1")
}

// fuse is a context that ends once it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptStillSavesAndClosesTheRecording(t *testing.T) {
	inScratch(t)
	got := invoke(&fuse{t.Context(), 50}, "", strings.Fields("run crates.json --ticks 1000000000 --json --save a.save --record a.replay")...)
	reached := decoded[summary](t, got.stdout)
	if got.status != exitInterrupted || reached.Tick == 0 {
		t.Fatalf("got %+v", got)
	}
	expectRun(t, exitOK, "verify --json a.replay", `"cut_off":false`, reached.Hash)
	if loaded := runSummary(t, "--load a.save --ticks 0"); loaded.Hash != reached.Hash {
		t.Errorf("got %+v, want %+v", loaded, reached)
	}
}
