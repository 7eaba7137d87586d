//go:build hosts

package hosts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/manual"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/scene"
)

// eachBlock runs a test for each of the manual's blocks in a language.
func eachBlock(t *testing.T, language string, test func(t *testing.T, block manual.Code)) {
	blocks := manual.Blocks(t, top, language)
	if len(blocks) == 0 {
		t.Errorf("the manual has no %s", language)
	}
	for _, block := range blocks {
		t.Run(block.Place(), func(t *testing.T) {
			t.Parallel()
			test(t, block)
		})
	}
}

// place writes a program into a new folder, with its lines numbered as on its page, and links the named paths beside it.
func place(t *testing.T, block manual.Code, name string, beside ...string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.Repeat("\n", block.Line-1)+block.Text), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range beside {
		target, err := filepath.Abs(filepath.Join(top, path))
		if err == nil {
			err = os.Symlink(target, filepath.Join(folder, filepath.Base(path)))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// cDeclaration matches the typedefs and functions with which a block may start.
var cDeclaration = regexp.MustCompile(`\A(?:\n|#include.*\n|typedef .*;\n|static .*\{\n(?:\t.*\n|\n)*\}\n)*`)

func checkC(t *testing.T, block manual.Code) *exec.Cmd {
	declarations := cDeclaration.FindString(block.Text)
	c := command(t, "gcc", slices.Concat(strict,
		strings.Fields("-Wno-unused-parameter -std=c99 -fsyntax-only -include integration/hosts/testdata/manual/prelude.h -x c -"))...)
	c.Stdin = strings.NewReader(fmt.Sprintf("#line %d %q\n%svoid statements(void) { %s}\n", block.Line, block.Path, declarations, block.Text[len(declarations):]))
	return c
}

func TestTheManualsCCompiles(t *testing.T) {
	t.Parallel()
	eachBlock(t, "c", func(t *testing.T, block manual.Code) { output(t, checkC(t, block)) })
	said, err := checkC(t, manual.Code{Path: "a.md", Line: 7, Text: "st_game_create(&game);\nst_gone(game);\n"}).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "a.md:8") {
		t.Errorf("a call of no function gave %v and %q", err, said)
	}
}

// A block on this page is a whole program that prints a hash. On any other it is an outside system.
const bindingsPage = "docs/bindings.md"

func printsAHash(t *testing.T, printed string) {
	t.Helper()
	if !regexp.MustCompile(`^[0-9a-f]{16}\n$`).MatchString(printed) {
		t.Errorf("it printed %q, not a hash", printed)
	}
}

// walks runs a system that must move whatever has a speed to the right.
func walks(t *testing.T, folder, program, file string) {
	t.Helper()
	level, err := scene.Parse("walkers.json", fmt.Appendf(nil, `{
		"define": {"attributes": {"speed": "number"}},
		"bodies": [{"attributes": {"speed": 2}, "shapes": [{"kind": "circle", "radius": 1}]}],
		"systems": [{"name": "ai", "command": [%q, %q], "timeout": 60}]}`, program, file), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := rig.New(t, level.AllowExec(folder).Config())
	rig.Steps(t, s, 24)
	if walker, _ := rig.Pin(t, s).Physics().Body(1); walker.Velocity != fixed.V(2, 0) {
		t.Errorf("the walker's velocity is %v", walker.Velocity)
	}
}

func TestTheManualsPythonRuns(t *testing.T) {
	t.Parallel()
	eachBlock(t, "python", func(t *testing.T, block manual.Code) {
		folder := place(t, block, "main.py", "clients/python/shadowtick_client.py")
		if block.Path != bindingsPage {
			walks(t, folder, "python3", "main.py")
			return
		}
		printsAHash(t, output(t, python(t, filepath.Join(folder, "main.py"))))
	})
}

func TestTheManualsJavaScriptRuns(t *testing.T) {
	t.Parallel()
	eachBlock(t, "js", func(t *testing.T, block manual.Code) {
		folder := place(t, block, "main.mjs", "clients/node/shadowtick.mjs", "bindings")
		if block.Path != bindingsPage {
			walks(t, folder, "node", "main.mjs")
			return
		}
		// The block is for a page, and so fetches the library.
		const fetch = `data:text/javascript,import {readFileSync} from "node:fs";
			globalThis.fetch = async (name) => new Response(readFileSync("build/" + name), {headers: {"content-type": "application/wasm"}})`
		built(t, "shadowtick.wasm")
		printsAHash(t, output(t, command(t, "node", quickNode, "--import", fetch, filepath.Join(folder, "main.mjs"))))
	})
}

func TestTheManualsLuaRuns(t *testing.T) {
	t.Parallel()
	eachBlock(t, "lua", func(t *testing.T, block manual.Code) {
		printsAHash(t, output(t, luajit(t, filepath.Join(place(t, block, "main.lua"), "main.lua"))))
	})
}

func TestTheManualsCSharpRuns(t *testing.T) {
	t.Parallel()
	eachBlock(t, "csharp", func(t *testing.T, block manual.Code) {
		source := filepath.Join(place(t, block, "Main.cs", "build/csharp/Shadowtick.Managed.dll"), "Main.cs")
		printsAHash(t, output(t, command(t, "bash", ".ci/csharp", "try", source)))
	})
}
