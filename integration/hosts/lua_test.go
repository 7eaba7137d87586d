//go:build hosts

package hosts

import (
	"os/exec"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/relay"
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
	output(t, luajit(t, "integration/hosts/testdata/lua/binding.lua", endpoint.WSS))
}
