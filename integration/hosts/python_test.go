//go:build hosts

package hosts

import (
	"os/exec"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/relay"
)

func python(t *testing.T, arguments ...string) *exec.Cmd {
	t.Helper()
	c := command(t, "python3", arguments...)
	c.Env = append(c.Env, "PYTHONPATH=bindings/python")
	return c
}

func TestPythonPlaysTheChase(t *testing.T) {
	t.Parallel()
	c := python(t, "examples/hosts/python/chase.py", chaseScene, chaseTicks)
	checkChase(t, output(t, c))
}

func TestPythonBinding(t *testing.T) {
	t.Parallel()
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
	c := python(t, "integration/hosts/testdata/python/binding.py")
	c.Env = append(c.Env, "RELAY="+endpoint.WSS)
	output(t, c)
}
