//go:build !unix && !windows

package process

import "os/exec"

// group is only the program itself, on a system that has no groups or no processes.
type group struct{}

func startGroup(cmd *exec.Cmd) (*group, error) { return new(group), cmd.Start() }

func (*group) release() {}
