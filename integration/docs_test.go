package integration_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/internal/manual"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// fault is something wrong in the manual.
func fault(at manual.Code, format string, args ...any) string {
	return at.Place() + ": " + fmt.Sprintf(format, args...)
}

func report(t *testing.T, faults []string) {
	t.Helper()
	for _, f := range faults {
		t.Error(f)
	}
}

// expectFaults checks that a check fires: each fault starts as wanted, and there are no more.
func expectFaults(t *testing.T, got []string, want ...string) {
	t.Helper()
	slices.Sort(got)
	slices.Sort(want)
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("the faults are not those wanted:\n%s", cmp.Diff(want, got))
	}
}

// madeUp is a page with ' in place of each backquote.
func madeUp(name, text string) manual.Page {
	return manual.Parse(name, strings.ReplaceAll(text, "'", "`"))
}

func TestTheReadmeShowsTheQuickstart(t *testing.T) {
	_, snippet, _ := strings.Cut(read(t, "../README.md"), "```go\n")
	snippet, _, _ = strings.Cut(snippet, "```")
	if !strings.Contains(snippet, "func main()") || !strings.Contains(read(t, "../examples/quickstart/main.go"), snippet) {
		t.Error("the README's code is not that of examples/quickstart")
	}
}

// destination returns the file, from the top of the module, and the anchor that a link leads to.
func destination(link manual.Code) (file, anchor string) {
	file, anchor, _ = strings.Cut(link.Text, "#")
	if file == "" {
		return link.Path, anchor
	}
	return path.Join(path.Dir(link.Path), file), anchor
}

func brokenLinks(pages []manual.Page) (faults []string) {
	anchors := map[string][]string{}
	for _, page := range pages {
		anchors[page.Path] = page.Anchors()
	}
	for _, page := range pages {
		for _, link := range page.Links() {
			if strings.Contains(link.Text, "://") {
				continue
			}
			file, anchor := destination(link)
			if _, err := os.Stat("../" + file); err != nil {
				faults = append(faults, fault(link, "there is no %s", file))
			} else if anchor != "" && !slices.Contains(anchors[file], anchor) {
				faults = append(faults, fault(link, "%s has no #%s, only %v", file, anchor, anchors[file]))
			}
		}
	}
	return faults
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	report(t, brokenLinks(manual.Pages(t, "..")))
}

func TestABrokenLinkIsCaught(t *testing.T) {
	expectFaults(t, brokenLinks([]manual.Page{
		madeUp("README.md", "# A game, 'sim.New'\n[a](#a-game-simnew) [b](docs/cli.md#run-1) '[c](code)'\n[d](gone.md)\n[e](#run)"),
		madeUp("docs/cli.md", "# Run\n## Run\n'''sh\n# comment\n'''\n[f](../go.mod) [g](#comment)"),
	}), "README.md:3: there is no gone.md", "README.md:4: README.md has no #run", "docs/cli.md:6: docs/cli.md has no #comment")
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	linked := map[string]bool{}
	for _, link := range manual.Parse("README.md", read(t, "../README.md")).Links() {
		file, _ := destination(link)
		linked[file] = true
	}
	for _, page := range manual.Pages(t, "..") {
		if within(page.Path, "docs") && !linked[page.Path] {
			t.Errorf("README.md has no link to %s", page.Path)
		}
	}
}

// checkedLanguages are those that a test reads on every page: Go, JSON and CSV in this package,
// commands in cmd/shadowtick, and the rest in integration/hosts.
var checkedLanguages = strings.Fields("go json csv sh console c csharp js lua python")

func uncheckedBlocks(page manual.Page) (faults []string) {
	for _, block := range page.Blocks {
		switch {
		case block.Language == "" || block.Language == "text":
			if looksLikeGo(block) {
				faults = append(faults, fault(block, "this is Go: fence it as go, so that it is checked"))
			}
		case !slices.Contains(checkedLanguages, block.Language):
			faults = append(faults, fault(block, "no test checks %q, only %v", block.Language, checkedLanguages))
		}
	}
	return faults
}

func TestEveryBlockOfCodeIsChecked(t *testing.T) {
	for _, page := range manual.Pages(t, "..") {
		report(t, uncheckedBlocks(page))
	}
}

func TestAnUncheckedBlockIsCaught(t *testing.T) {
	page := madeUp("a.md", "'''golang\nf()\n'''\n'''\ns.Step()\n'''\n\n    x := 1\n\n'''\nname,damage\n'''\n\n    shadowtick demo\n")
	expectFaults(t, uncheckedBlocks(page), `a.md:2: no test checks "golang"`, "a.md:5: this is Go", "a.md:8: this is Go")
}
