package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// shellAI notes that it ran, and adds 1 to the score in each window.
const shellAI = `: > ran
echo '{"type":"hello","protocol":1}'
while read -r line; do
	case $line in '{"type":"window"'*)
		tick=${line#*'"tick":'}
		echo '{"type":"done","tick":'"${tick%%,*}"',"batches":[{"requests":[{"op":"add","global":"score","value":1}]}]}'
	esac
done`

// programScene writes a scene and its program into a new folder.
func programScene(t *testing.T, script, settings string) (folder, path string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to play the program")
	}
	folder = t.TempDir()
	path = filepath.Join(folder, "scene.json")
	text := `{"define": {"globals": {"score": "integer"}}, "systems": [{"name": "ai", "command": ["sh", "ai.sh"], ` + settings + `}]}`
	if err := errors.Join(os.WriteFile(path, []byte(text), 0o600), os.WriteFile(filepath.Join(folder, "ai.sh"), []byte(script), 0o600)); err != nil {
		t.Fatal(err)
	}
	return folder, path
}

func TestProgramsRunOnlyWithTheFlag(t *testing.T) {
	folder, path := programScene(t, shellAI, `"mode": "mirrored"`)
	saved, recorded, ran := filepath.Join(folder, "a.save"), filepath.Join(folder, "a.replay"), filepath.Join(folder, "ran")
	succeed(t, "", "run", path, "--allow-exec", "--ticks", "20", "--record", recorded)
	succeed(t, "", "run", path, "--allow-exec", "--ticks", "12", "--save", saved) // between the replay's keyframes
	t.Chdir(folder)
	for _, args := range [][]string{
		{"run", path, "--ticks", "9"}, {"run", "--load", saved, "--ticks", "9"}, {"query", path, "--ticks", "9"}, {"query", saved, "--ticks", "9"},
		{"check", path, "--ticks", "24"}, {"verify", recorded}, {"inspect", recorded, "--tick", "9"}, {"diff", recorded, saved},
	} {
		if err := os.Remove(ran); err != nil {
			t.Fatalf("the program did not run before %v", args)
		}
		succeed(t, "", "query", saved)
		got := invoke(t.Context(), "", args...)
		if got.status != exitBadInput || !strings.Contains(got.stderr, `["sh" "ai.sh"]`) || !strings.Contains(got.stderr, "--allow-exec") {
			t.Errorf("%v: %+v", args, got)
		}
		if _, err := os.Stat(ran); err == nil {
			t.Errorf("%v ran the program", args)
		}
		succeed(t, "", append(args, "--allow-exec")...)
	}
}

func TestAnOwnedProgramsReplayVerifiesWithoutIt(t *testing.T) {
	folder, path := programScene(t, shellAI, `"mode": "owned"`)
	recorded := filepath.Join(t.TempDir(), "a.replay")
	want := runSummary(t, path+" --allow-exec --ticks 40 --record "+recorded)
	if err := os.RemoveAll(folder); err != nil || want.Windows != 5 {
		t.Fatal(want, err)
	}
	if got := succeed(t, "", "verify", recorded); !strings.Contains(got, want.Hash) {
		t.Errorf("want hash %s in %s", want.Hash, got)
	}
}

func TestRunCountsDroppedWindows(t *testing.T) {
	_, path := programScene(t, "cat > /dev/null", `"mode": "owned", "late": "drop"`)
	if got := invoke(t.Context(), "", "run", path, "--allow-exec", "--ticks", "24", "--json"); got.status != exitOK || !strings.Contains(got.stdout, `"late":0,"dropped":3`) {
		t.Errorf("got %+v", got)
	}
}
