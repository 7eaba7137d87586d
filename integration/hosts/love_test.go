//go:build hosts

package hosts

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// standoff is what the LÖVE game prints when it ends.
type standoff struct {
	outcome
	Score, Wave int
	Cues        map[string]int
}

// love prepares the game, with a display of its own if it is to play a script.
func love(t *testing.T, arguments ...string) *exec.Cmd {
	t.Helper()
	line := append([]string{"love", "examples/love"}, arguments...)
	if arguments[0] == "--script" {
		line = append([]string{"xvfb-run", "--auto-servernum"}, line...)
	}
	c := command(t, line[0], line[1:]...)
	c.Env = append(c.Env, "XDG_DATA_HOME="+t.TempDir())
	return c
}

func runStandoff(t *testing.T, arguments ...string) (s standoff) {
	t.Helper()
	printed := output(t, love(t, arguments...))
	if err := json.Unmarshal([]byte(printed), &s); err != nil {
		t.Fatalf("%v in %q", err, printed)
	}
	return s
}

func refuseStandoff(t *testing.T, want string, arguments ...string) {
	t.Helper()
	c := love(t, arguments...)
	printed, err := c.CombinedOutput()
	if c.ProcessState.ExitCode() != 1 || !strings.Contains(string(printed), want) {
		t.Errorf("%v: %v, and not status 1 with %q:\n%s", c, err, want, printed)
	}
}

// checkStandoffPicture looks below the display of health, for the player's cyan and the hunters' red.
func checkStandoffPicture(t *testing.T, path string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var cyan, red int
	size := picture.Bounds().Size()
	for y := size.Y / 10; y < size.Y; y++ {
		for x := range size.X {
			switch r, g, b, _ := picture.At(x, y).RGBA(); {
			case r < 0x8000 && g > 0xc000 && b > 0xc000:
				cyan++
			case r > 0xc000 && g < 0x8000:
				red++
			}
		}
	}
	if most := size.X * size.Y / 100; cyan < 100 || red < 100 || cyan > most || red > most {
		t.Errorf("the screenshot has %d pixels of the player's colour and %d of the hunters'", cyan, red)
	}
}

func TestLoveGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	replay, picture := filepath.Join(dir, "demo.replay"), filepath.Join(dir, "demo.png")

	played := runStandoff(t, "--script", "examples/love/demo.txt", "--record", replay, "--screenshot", picture)
	if played.Wave < 2 || played.Score == 0 || played.Cues["shot"] == 0 || played.Cues["impact"] == 0 || played.Cues["death"] < 4 {
		t.Errorf("the script should beat the first wave: %+v", played)
	}
	checkStandoffPicture(t, picture)

	if verified := runStandoff(t, "--verify", replay); verified.outcome != played.outcome || verified.Score != played.Score {
		t.Errorf("the replay ends at %+v, and the game at %+v", verified, played)
	}
	refuseStandoff(t, "first differs from the replay at tick", "--verify", replay, "--reckless")

	data, err := os.ReadFile(replay)
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2] ^= 1
	if err := os.WriteFile(replay, data, 0o600); err != nil {
		t.Fatal(err)
	}
	refuseStandoff(t, "damaged", "--verify", replay)

	script := filepath.Join(dir, "pacifist.txt")
	if err := os.WriteFile(script, []byte("10 d lshift\n10 a\n700\n1 r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	lost := runStandoff(t, "--script", script, "--record", replay)
	if lost.Tick != 721 || lost.Cues["dash"] == 0 || lost.Cues["death"] != 1 || lost.Score != 0 || lost.Wave != 0 {
		t.Errorf("a player who never shoots should dash, die and start again: %+v", lost)
	}
}
