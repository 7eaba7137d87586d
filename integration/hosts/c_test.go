//go:build hosts

package hosts

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const cTests = "integration/hosts/testdata/c/"

var strict = []string{"-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude"}

// compile builds a C program, by default against the shared library, and returns its path.
func compile(t *testing.T, source string, libraries ...string) string {
	t.Helper()
	if libraries == nil {
		libraries = []string{"-Lbuild", "-lshadowtick"}
	}
	program := filepath.Join(t.TempDir(), "program")
	output(t, command(t, "gcc", slices.Concat(strict, []string{"-std=c99", "-pthread", "-o", program, source}, libraries)...))
	return program
}

func TestTheCExampleAgreesWithTheCommandLine(t *testing.T) {
	t.Parallel()
	const scene = "examples/scenes/crates.json"
	want := outcomeOf(t, output(t, command(t, "go", "run", "./cmd/shadowtick", "run", scene, "--ticks", "300", "--json")))
	shared := compile(t, "examples/c/main.c")
	for _, program := range []string{shared, compile(t, "examples/c/main.c", built(t, "libshadowtick.a"))} {
		if got := outcomeOf(t, output(t, command(t, program, scene, "300"))); got != want {
			t.Errorf("C ends at %+v, and the command line at %+v", got, want)
		}
	}
	if said, err := command(t, shared, "absent.json", "1").CombinedOutput(); err == nil || !strings.Contains(string(said), "absent.json") {
		t.Errorf("a missing scene gave %v and %q", err, said)
	}
}

func TestCPlaysTheChaseWithItsAIOnAThread(t *testing.T) {
	t.Parallel()
	checkChase(t, output(t, command(t, compile(t, "examples/hosts/c/chase.c"), chaseScene, chaseTicks)))
}

func TestMisuseFromCGivesErrors(t *testing.T) {
	t.Parallel()
	output(t, command(t, compile(t, cTests+"misuse.c")))
}

func TestCallbacksStayOnTheCallersThreadWhenAsked(t *testing.T) {
	t.Parallel()
	output(t, command(t, compile(t, cTests+"caller.c")))
}

func TestAShutdownEndsAllWorkAndTheLibraryStartsAfresh(t *testing.T) {
	t.Parallel()
	output(t, command(t, compile(t, cTests+"reload.c")))
}

func TestTheLibraryStaysLoadedAndPassesOnTheHostsFaults(t *testing.T) {
	t.Parallel()
	output(t, command(t, compile(t, cTests+"loading.c", "-ldl")))
}

func TestAThousandWorldsLeaveMemoryFlat(t *testing.T) {
	t.Parallel()
	var kilobytes, threads []int
	for line := range strings.Lines(output(t, command(t, compile(t, cTests+"churn.c")))) {
		var size, count int
		if _, err := fmt.Sscan(line, &size, &count); err != nil || size <= 0 || count <= 0 {
			t.Fatalf("cannot read %q: %v", line, err)
		}
		kilobytes, threads = append(kilobytes, size), append(threads, count)
	}
	t.Logf("after each 100 worlds: %v kB, %v threads", kilobytes, threads)
	// The collector makes the size wander, so the end's lowest is held against the start's highest.
	const spareKilobytes, spareThreads = 2048, 16
	if slices.Min(kilobytes[7:]) > slices.Max(kilobytes[:3])+spareKilobytes || threads[9] > threads[2]+spareThreads {
		t.Error("the process grew")
	}
}

func TestTheLibraryExportsJustWhatTheHeaderDeclares(t *testing.T) {
	t.Parallel()
	header, err := os.ReadFile(filepath.Join(top, "include/shadowtick.h"))
	if err != nil {
		t.Fatal(err)
	}
	var declared, exported []string
	for _, match := range regexp.MustCompile(`(?m)^\w+ (st_\w+)\(`).FindAllSubmatch(header, -1) {
		declared = append(declared, string(match[1]))
	}
	library, err := elf.Open(built(t, "libshadowtick.so"))
	if err != nil {
		t.Fatal(err)
	}
	defer library.Close()
	symbols, err := library.DynamicSymbols()
	if err != nil {
		t.Fatal(err)
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(symbol.Name, "st_") && symbol.Section != elf.SHN_UNDEF {
			exported = append(exported, symbol.Name)
		}
	}
	slices.Sort(declared)
	slices.Sort(exported)
	if diff := cmp.Diff(declared, exported); diff != "" || declared == nil {
		t.Errorf("of %d functions (-header +library):\n%s", len(declared), diff)
	}
}

// The library does not compile unless its Go structs have the same figures as layouts.c.
func TestTheHeaderHasTheLibrarysLayoutsInCAndCPlusPlus(t *testing.T) {
	t.Parallel()
	for _, compiler := range []string{
		"gcc -std=c99",
		"gcc -std=c99 -m32 -ffreestanding",
		"g++ -std=c++11 -x c++",
		"x86_64-w64-mingw32-gcc -std=c99",
		"aarch64-linux-gnu-gcc -std=c99",
	} {
		words := strings.Fields(compiler)
		output(t, command(t, words[0], slices.Concat(words[1:], strict, []string{"-fsyntax-only", cTests + "layouts.c"})...))
	}
}

func TestCPlusPlusLinksWithTheLibrary(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "program")
	c := command(t, "g++", slices.Concat(strict, []string{"-o", program, "-x", "c++", "-", "-Lbuild", "-lshadowtick"})...)
	c.Stdin = strings.NewReader("#include \"shadowtick.h\"\nint main() { return st_fixed_mul(ST_INT(-2), ST_INT(3)) != ST_INT(-6); }\n")
	output(t, c)
	output(t, command(t, program))
}

func TestAGoGameShipsItsOwnTicklite(t *testing.T) {
	t.Parallel()
	library := filepath.Join(t.TempDir(), "libgame.so")
	output(t, command(t, "go", "build", "-buildmode=c-shared", "-ldflags=-w", "-o", library, "./examples/library"))
	output(t, command(t, compile(t, cTests+"mine.c", library)))
}

func TestTheCBenchmarkRuns(t *testing.T) {
	t.Parallel()
	if printed := output(t, command(t, compile(t, "bench/embedding/calls.c"), "0")); !strings.Contains(printed, "callback") {
		t.Errorf("no figure for a callback in:\n%s", printed)
	}
}
