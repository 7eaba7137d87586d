//go:build hosts

package hosts

import (
	"os/exec"
	"testing"
)

func luajit(t *testing.T, arguments ...string) *exec.Cmd {
	t.Helper()
	c := command(t, "luajit", arguments...)
	c.Env = append(c.Env, "LUA_PATH=bindings/lua/?.lua")
	return c
}

func TestLuaPlaysTheChase(t *testing.T) {
	t.Parallel()
	c := luajit(t, "examples/hosts/lua/chase.lua", chaseScene, chaseTicks)
	checkChase(t, output(t, c))
}

func TestLuaBinding(t *testing.T) {
	t.Parallel()
	output(t, luajit(t, "integration/hosts/testdata/lua/binding.lua", startRelay(t).WSS))
}
