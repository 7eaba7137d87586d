//go:build hosts

package hosts

import (
	"os/exec"
	"testing"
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
	c := python(t, "integration/hosts/testdata/python/binding.py")
	c.Env = append(c.Env, "RELAY="+startRelay(t).WSS)
	output(t, c)
}
