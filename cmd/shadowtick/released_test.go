package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/save"
)

// grammarOf lists what a script may rely on. A command's needs are in one line, so
// that a new one shows as a change.
func grammarOf(node *kong.Node) (facts []string) {
	var needs []string
	describe := func(name string, v *kong.Value) {
		kind := strings.TrimPrefix(v.Target.Type().String(), "*")
		if strings.Contains(kind, ".") && kind != "time.Duration" {
			kind = "a value" // of a type of our own, whose name is free to change
		}
		facts = append(facts, fmt.Sprintf("%s: %s takes %s, by default %q", node.FullPath(), name, kind, v.Default))
		if v.Required {
			needs = append(needs, name)
		}
	}
	for _, v := range node.Positional {
		describe(fmt.Sprint("argument ", v.Position+1), v)
	}
	for _, f := range node.Flags {
		describe("--"+f.Name, f.Value)
		for _, env := range f.Envs {
			facts = append(facts, fmt.Sprintf("%s: --%s reads $%s", node.FullPath(), f.Name, env))
		}
		if f.Short != 0 {
			facts = append(facts, fmt.Sprintf("%s: --%s is also -%c", node.FullPath(), f.Name, f.Short))
		}
	}
	slices.Sort(needs)
	facts = append(facts, fmt.Sprintf("%s: needs %q", node.FullPath(), needs))
	for _, child := range node.Children {
		facts = append(facts, grammarOf(child)...)
	}
	return facts
}

func grammar(model any) []string {
	return grammarOf(kong.Must(model, kong.Name("shadowtick"), helpVars()).Model.Node)
}

func TestReleasedCommandsAndFlagsAreStillThere(t *testing.T) {
	frozen.Facts(t, "v1/made/flags.txt", append(grammar(new(commands)),
		fmt.Sprint("the exit statuses are ", exitOK, exitFailedCheck, exitBadInput, exitInterrupted)))
}

func TestOnlyABreakingChangeToAFlagIsRefused(t *testing.T) {
	type ticks struct {
		Ticks int `default:"600"`
	}
	for name, c := range map[string]struct {
		model  any
		breaks bool
	}{
		"removed":         {new(struct{}), true},
		"another default": {new(struct{ Ticks int }), true},
		"another type": {new(struct {
			Ticks string `default:"600"`
		}), true},
		"a new need": {new(struct {
			Old  ticks  `embed:""`
			Room string `required:""`
		}), true},
		"a new option": {new(struct {
			Old  ticks `embed:""`
			Room string
		}), false},
	} {
		if gone := frozen.Missing(grammar(new(ticks)), grammar(c.model)); len(gone) > 0 != c.breaks {
			t.Errorf("%s: these are gone: %q", name, gone)
		}
	}
}

// releasedArgs splits a command line in which @name is a fixture.
func releasedArgs(t *testing.T, line string) []string {
	args := strings.Fields(line)
	for i, arg := range args {
		if name, ok := strings.CutPrefix(arg, "@"); ok {
			args[i] = frozen.Path(t, "v1/"+name)
		}
	}
	return args
}

// releasedFile is one that the command wrote, to the path that ends its arguments.
func releasedFile(t *testing.T, name, line string) []byte {
	return frozen.Made(t, "v1/made/"+name, func() []byte {
		path := filepath.Join(t.TempDir(), name)
		succeed(t, "", append(releasedArgs(t, line), path)...)
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	})
}

// releasedOutput checks a command's status, and that it prints all that it did.
func releasedOutput(t *testing.T, name string, status int, stdin, line string, loose ...string) {
	t.Helper()
	got := invoke(t.Context(), stdin, releasedArgs(t, line)...)
	if got.status != status {
		t.Fatalf("%s: got %+v\n%s", line, got, frozen.Advice)
	}
	frozen.JSON(t, "v1/made/"+name, []byte(got.stdout), append(loose, "stalls", "error", "note", "differences")...)
}

// The arena's code, and the stock's, are part of these files' format.
func TestReleasedFilesOfTheCommandPlayOn(t *testing.T) {
	for _, game := range []struct{ name, args, saveAt, last, rest string }{
		{"world", "@world.scene.json", "43", "200", "157"},
		{"arena", "--agents 8 --seed 3", "403", "900", "497"},
	} {
		for _, solver := range []string{"portable", "chipmunk"} {
			name := game.name + "." + solver
			t.Run(name, func(t *testing.T) {
				run := "run " + game.args + " --solver " + solver
				releasedFile(t, name+".replay", run+" --keyframes 1000 --ticks "+game.last+" --record")
				info, err := save.ReadInfo(bytes.NewReader(releasedFile(t, name+".save", run+" --keep 2 --ticks "+game.saveAt+" --save")))
				if err != nil {
					t.Fatal(err)
				}
				if !frozen.FloatsAgree(info.Rules) {
					t.Skip("this build's floats are not the fixture's")
				}
				releasedOutput(t, name+".verify.json", exitOK, "", "verify --json --workers 1 @made/"+name+".replay")
				releasedOutput(t, name+".run.json", exitOK, "", "run --json --workers 1 --bodies --load @made/"+name+".save --ticks "+game.rest)
				// The save and the replay end on one hash.
				frozen.Keeps(t, name, []byte(hashMember(t, name+".verify.json")), frozen.Read(t, "v1/made/"+name+".run.json"))
			})
		}
	}
}

func hashMember(t *testing.T, name string) string {
	_, rest, _ := strings.Cut(string(frozen.Read(t, "v1/made/"+name)), `"hash":`)
	hash, _, _ := strings.Cut(rest, ",")
	return `{"hash":` + hash + "}"
}

func TestReleasedOutputsKeepTheirKeysAndValues(t *testing.T) {
	for _, seed := range []string{"1", "2"} {
		releasedFile(t, "seed"+seed+".save", "run --agents 2 --ticks 9 --seed "+seed+" --save")
		releasedFile(t, "seed"+seed+".replay", "run --agents 2 --ticks 9 --keyframes 4 --seed "+seed+" --record")
	}
	queries := string(frozen.Read(t, "v1/queries.jsonl"))
	releasedOutput(t, "answers.jsonl", exitBadInput, queries, "query @world.scene.json")
	releasedOutput(t, "answers.lagged.jsonl", exitBadInput, queries, "query @made/world.portable.save --lag 2")
	releasedOutput(t, "run.json", exitOK, "", "run @world.scene.json --ticks 200 --bodies --json")
	releasedOutput(t, "run.systems.json", exitOK, "", "run --agents 2 --ticks 24 --systems --json", "mean_think_ns", "max_think_ns", "min_slack_ns")
	releasedOutput(t, "inspect.save.json", exitOK, "", "inspect @made/seed1.save")
	releasedOutput(t, "inspect.replay.json", exitOK, "", "inspect @made/seed1.replay")
	releasedOutput(t, "diff.same.json", exitOK, "", "diff --json @made/seed1.save @made/seed1.replay")
	releasedOutput(t, "diff.saves.json", exitFailedCheck, "", "diff --json @made/seed1.save @made/seed2.save")
	releasedOutput(t, "diff.replays.json", exitFailedCheck, "", "diff --json @made/seed1.replay @made/seed2.replay")
	releasedOutput(t, "check.json", exitOK, "", "check --agents 2 --ticks 10 --seed 4 --json", "trials")
	releasedOutput(t, "demo.json", exitOK, "", "demo --agents 2 --ticks 16 --jitter 1ms --json", "control", "workers")
	releasedOutput(t, "bench.json", exitOK, "", "bench cadence --agents 2 --ticks 60 --width 1-3 --lag 1 --think fixed:5ms --json")
}

func TestAReleasedTicketIsRead(t *testing.T) {
	got, err := readTicket(frozen.Path(t, "v1/seat.ticket"))
	if want := (lockstep.Ticket{Seat: 3, Secret: [16]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255}}); got != want || err != nil {
		t.Errorf("got %v and %v", got, err)
	}
}
