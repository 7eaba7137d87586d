package integration_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/shadowtick/shadowtick/"

// layers lists the packages from the lowest. Each imports only those before it.
// A name also stands for the packages under it that are not listed themselves.
var layers = strings.Fields(`
	fixed entity cadence internal/pacing
	internal/codec plain internal/crew internal/store internal/state internal/probe internal/hook internal/archive
	internal/scaled internal/geom internal/boxtree internal/solve internal/pose
	physics physics/chipmunk physics/portable internal/standard access internal/peek
	shadow ticklite attributes harvester save sim stock present replay sim/simtest
	internal/netsim internal/link internal/wire internal/room lockstep lockstep/transport lockstep/relay lockstep/online lockstep/locksteptest
	internal/rig internal/frozen internal/manual internal/label internal/jsonfile internal/sheet tables internal/shapejson internal/timingjson document internal/query integration/statetree integration/process scene scene/arena
	viewer internal/hosted internal/abi vet bench integration cmd examples`)

// outsideSimulation lists the packages and files that may use floats, clocks and
// the order of maps, because they never decide a result or, for the cp solver,
// decide it with floats on purpose.
var outsideSimulation = strings.Fields(`
	bench cmd examples vet viewer present internal/abi integration internal/rig internal/frozen internal/jsonfile physics/chipmunk physics/portable/internal
	internal/netsim internal/room lockstep/transport lockstep/relay lockstep/online lockstep/locksteptest
	save/write.go save/contents.go save/diff.go sim/simtest/seed.go
	fixed/float.go fixed/internal cadence/clock_system.go internal/pacing/waiter.go harvester/jitter.go`)

func within(path, prefix string) bool { return path == prefix || strings.HasPrefix(path, prefix+"/") }

func layerOf(path string) int {
	for ; path != "."; path = filepath.ToSlash(filepath.Dir(path)) {
		if i := slices.Index(layers, path); i >= 0 {
			return i
		}
	}
	return -1
}

func load(t *testing.T, mode packages.LoadMode, pattern string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: mode | packages.NeedName, Dir: ".."}, pattern)
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load %s: %v", pattern, err)
	}
	return loaded
}

func TestPackagesImportOnlyLowerLayers(t *testing.T) {
	for _, p := range load(t, packages.NeedImports, "./...") {
		own := layerOf(strings.TrimPrefix(p.PkgPath, module))
		if own < 0 {
			t.Errorf("%s has no place in the list of layers", p.PkgPath)
		}
		for path := range p.Imports {
			if inner, ok := strings.CutPrefix(path, module); ok && layerOf(inner) > own {
				t.Errorf("%s imports %s, which is above it", p.PkgPath, inner)
			}
		}
	}
}

func TestSimPullsInNoNetworkCodeAndNoCgo(t *testing.T) {
	for p := range packages.Postorder(load(t, packages.NeedImports|packages.NeedDeps, "./sim")) {
		if p.PkgPath == "net" || p.PkgPath == "runtime/cgo" {
			t.Errorf("sim depends on %s", p.PkgPath)
		}
	}
}

func TestASessionPullsInNoNetworkCode(t *testing.T) {
	for p := range packages.Postorder(load(t, packages.NeedImports|packages.NeedDeps, "./lockstep")) {
		if p.PkgPath == "net" {
			t.Error("lockstep depends on net")
		}
	}
}

const typed = packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo

var typedPackages []*packages.Package

// typedModule loads the module once for all the tests that need its types. None is parallel.
func typedModule(t *testing.T) []*packages.Package {
	t.Helper()
	if typedPackages == nil {
		typedPackages = load(t, typed, "./...")
	}
	return typedPackages
}

// hazards lists the floats, map ranges, clocks and unseeded random numbers in
// the simulation's files of a package.
func hazards(p *packages.Package, exempt []string) (found []string) {
	for _, file := range p.Syntax {
		path := strings.TrimPrefix(p.PkgPath, module) + "/" + filepath.Base(p.Fset.Position(file.Pos()).Filename)
		decides := within(path, "integration/statetree") // unlike the rest of integration
		if !decides && slices.ContainsFunc(exempt, func(prefix string) bool { return within(path, prefix) }) {
			continue
		}
		for node := range ast.Preorder(file) {
			if what := hazard(p.TypesInfo, node); what != "" {
				found = append(found, fmt.Sprintf("%s:%d: %s", path, p.Fset.Position(node.Pos()).Line, what))
			}
		}
	}
	return slices.Compact(found)
}

func hazard(info *types.Info, node ast.Node) string {
	switch node := node.(type) {
	case *ast.RangeStmt:
		if _, ok := info.TypeOf(node.X).Underlying().(*types.Map); ok {
			return "a range over a map"
		}
	case *ast.SelectorExpr:
		if f, ok := info.Uses[node.Sel].(*types.Func); ok && f.Pkg() != nil && f.Signature().Recv() == nil {
			switch pkg := f.Pkg().Path(); {
			case pkg == "time":
				return "a clock"
			case within(pkg, "math/rand"), pkg == "crypto/rand":
				return "unkeyed random numbers"
			case pkg == "maps" && slices.Contains([]string{"All", "Keys", "Values"}, f.Name()):
				return "a range over a map"
			}
		}
	}
	if expr, ok := node.(ast.Expr); ok && info.Types[expr].Value == nil && info.TypeOf(expr) != nil {
		if basic, ok := info.TypeOf(expr).Underlying().(*types.Basic); ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 {
			return "a float"
		}
	}
	return ""
}

func TestSimulationCodeHasNoFloatsMapRangesOrClocks(t *testing.T) {
	for _, p := range typedModule(t) {
		for _, found := range hazards(p, outsideSimulation) {
			t.Error(found)
		}
	}
}

func TestTheHazardCheckFires(t *testing.T) {
	found := strings.Join(hazards(load(t, typed, "./integration/testdata/hazards")[0], nil), "\n")
	for _, want := range []string{"a float", "a range over a map", "a clock", "unkeyed random numbers"} {
		if !strings.Contains(found, want) {
			t.Errorf("%s went unnoticed in:\n%s", want, found)
		}
	}
}
