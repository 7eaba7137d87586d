package integration_test

import (
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// testFiles returns the text of a package's tests, whatever their build tags.
func testFiles(t *testing.T, p *packages.Package) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("..", strings.TrimPrefix(p.PkgPath, module), "*_test.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		texts = append(texts, read(t, path))
	}
	return texts
}

// runsAnExample reports whether go test would run an example in a file, and compare what it prints.
func runsAnExample(source string) bool {
	if !strings.Contains(source, "func Example") {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	return err == nil && slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" })
}

func TestEveryPublicPackageHasARunnableExample(t *testing.T) {
	for _, p := range typedModule(t) {
		onlyTests := p.Types.Scope().Len() == 0
		if isPublic(p.Types) && !onlyTests && !slices.ContainsFunc(testFiles(t, p), runsAnExample) {
			t.Errorf("%s has no Example with an Output comment", p.PkgPath)
		}
	}
	if runsAnExample("package p\nfunc Example() {}\nfunc helper() {\n// Output: 1\n}") {
		t.Error("an example that is only compiled counts as one that runs")
	}
}
