//go:build hosts

package hosts

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/relay"
)

// Programs run at the top of the repository, so paths start there.
const (
	top        = "../.."
	chaseScene = "examples/hosts/chase.json"
	chaseTicks = "600"
)

// built returns the full path of a file that ".ci/hosts build" makes.
func built(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join(top, "build", name))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf("%v: run .ci/hosts build", err)
	}
	return path
}

// command prepares a program that can find the library.
func command(t *testing.T, program string, arguments ...string) *exec.Cmd {
	t.Helper()
	library := built(t, "libshadowtick.so")
	c := exec.CommandContext(t.Context(), program, arguments...)
	c.Dir = top
	c.Env = append(os.Environ(), "LD_LIBRARY_PATH="+filepath.Dir(library), "SHADOWTICK_LIBRARY="+library)
	return c
}

// output runs a program that must succeed, and returns its standard output.
func output(t *testing.T, c *exec.Cmd) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	c.Stdout, c.Stderr = &stdout, &stderr
	if err := c.Run(); err != nil {
		t.Fatalf("%v: %v\n%s%s", c, err, &stdout, &stderr)
	}
	return stdout.String()
}

// startRelay starts a relay on loopback that ends with the test.
func startRelay(t *testing.T) relay.Endpoint {
	t.Helper()
	server, err := relay.New(relay.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Close(); err != nil {
			t.Error(err)
		}
	})
	endpoint, err := server.Listen(relay.Port{Address: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	return endpoint
}

// outcome is what "shadowtick run --json" and the examples print.
type outcome struct {
	Tick int
	Hash string
}

func outcomeOf(t *testing.T, printed string) (o outcome) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed), &o); err != nil || o.Hash == "" {
		t.Fatalf("no tick and hash in %q: %v", printed, err)
	}
	return o
}

var reference struct {
	sync.Mutex
	outcome
}

// checkChase holds what a host printed for chaseScene and chaseTicks against Go's result.
func checkChase(t *testing.T, printed string) {
	t.Helper()
	reference.Lock()
	defer reference.Unlock()
	if reference.Hash == "" {
		reference.outcome = outcomeOf(t, output(t, command(t, "go", "run", "./examples/hosts/go", chaseScene, chaseTicks)))
	}
	if got := outcomeOf(t, printed); got != reference.outcome {
		t.Errorf("the host ends at %+v, and Go at %+v", got, reference.outcome)
	}
}
