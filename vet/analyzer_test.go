//go:build vet

package vet_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/shadowtick/shadowtick/vet"
)

// The cases import the real packages, so they and the standard library are checked
// from source. That takes seconds, and .ci/vet runs it.
func TestEachMarkedLineAndNoOtherIsFound(t *testing.T) {
	var patterns []string
	for _, name := range []string{"sums", "rules", "calls", "variables", "allow", "mirrored", "modes", "planner", "parts/base", "parts/lib", "parts/game"} {
		patterns = append(patterns, "./vet/testdata/"+name)
	}
	if results := analysistest.Run(t, "..", vet.Analyzer, patterns...); len(results) != len(patterns) {
		t.Errorf("%d of %d packages were analysed", len(results), len(patterns))
	}
}
