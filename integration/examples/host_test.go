package examples_test

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	node   = probe("node", "-e", "process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)")
	python = probe("python3", "-c", "import sys; sys.exit(sys.version_info < (3, 11))")
)

func probe(program string, args ...string) func() error {
	return sync.OnceValue(func() error { return exec.Command(program, args...).Run() })
}

func require(t *testing.T, what string, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("SHADOWTICK_NO_SKIP") == "1":
		t.Fatalf("%s is missing (%v): run .ci/hosts install", what, err)
	default:
		t.Skipf("%s is missing (%v): run .ci/hosts install", what, err)
	}
}

func needNode(t *testing.T)   { t.Helper(); require(t, "Node 18 or later", node()) }
func needPython(t *testing.T) { t.Helper(); require(t, "Python 3.11 or later", python()) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// example loads a folder of examples, once it has the npm packages that it needs.
func example(t *testing.T, name string, packages ...string) *scene.Scene {
	t.Helper()
	folder := filepath.Join("..", "..", "examples", name)
	for _, p := range packages {
		needNode(t)
		_, err := os.Stat(filepath.Join(folder, "node_modules", p))
		require(t, "the npm package "+p, err)
	}
	// Go's test cache knows only the files that this process reads.
	for _, pattern := range []string{folder + "/*.*", "../../clients/*/shadowtick.*"} {
		touch(t, pattern)
	}
	level, err := scene.Load(filepath.Join(folder, "scene.json"), nil)
	must(t, err)
	return level.AllowExec(folder)
}

func touch(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	must(t, err)
	for _, path := range paths {
		_, err := os.Stat(path)
		must(t, err)
	}
}

// defined returns the handle of an attribute or global that a scene defines.
func defined[T interface{ Name() string }](t *testing.T, level *scene.Scene, name string) (handle T) {
	t.Helper()
	for _, d := range level.Config().Definitions {
		if handle, ok := d.(T); ok && handle.Name() == name {
			return handle
		}
	}
	t.Fatalf("the scene has no %T called %q", handle, name)
	return handle
}

func start(t *testing.T, config sim.Config) *sim.Sim {
	t.Helper()
	s, err := sim.New(config)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func stepTo(t *testing.T, s *sim.Sim, tick cadence.Tick, inputs ...ticklite.Input) {
	t.Helper()
	for s.Tick() < tick {
		must(t, s.StepWait(t.Context(), inputs...))
	}
}

func read[T any](t *testing.T, s *sim.Sim, from func(*shadow.View) T) T {
	t.Helper()
	v, err := s.Pin()
	must(t, err)
	defer v.Release()
	return from(v)
}

// unhurried is a simulation whose only system is never waited for by a step.
type unhurried struct {
	*sim.Sim
	thinking *sync.Mutex
}

func startUnhurried(t *testing.T, config sim.Config) unhurried {
	t.Helper()
	thinking, run := new(sync.Mutex), config.Systems[0].Run
	config.Systems[0].Run = func(ctx context.Context, w *harvester.Window) error {
		thinking.Lock()
		defer thinking.Unlock()
		return run(ctx, w)
	}
	config.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	return unhurried{start(t, config), thinking}
}

// settle returns when no window is open. The system's timeout bounds the wait.
func (u unhurried) settle() {
	for u.Stats()[0].Open > 0 {
		runtime.Gosched()
		u.thinking.Lock()
		u.thinking.Unlock() //nolint:staticcheck // the lock is only waited for
	}
}
