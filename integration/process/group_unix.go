//go:build unix

package process

import (
	"cmp"
	"io"
	"os/exec"
	"syscall"
)

// watch kills its own process group at the end of its input. Only the host holds
// the other end of that pipe, so this works however the host dies. A parent-death
// signal alone would not reach grandchildren.
const watch = `trap '' HUP INT TERM; read _; kill -s KILL 0`

// group is a program and its descendants.
type group struct {
	// watcher leads the group, and keeps its id from being reused until release. It
	// is nil on a machine with no /bin/sh.
	watcher  *exec.Cmd
	lifeline io.Closer
	id       int
}

func startGroup(cmd *exec.Cmd) (_ *group, err error) {
	g := new(group)
	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.Dir, watcher.Env, watcher.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Setpgid: true}
	if g.lifeline, err = watcher.StdinPipe(); err == nil && watcher.Start() == nil {
		g.watcher, g.id = watcher, watcher.Process.Pid
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	dieWithParent(cmd.SysProcAttr)
	led := g.id
	cmd.Cancel = func() error {
		_ = syscall.Kill(-cmp.Or(led, cmd.Process.Pid), syscall.SIGKILL)
		return cmd.Process.Kill() // it may have left the group
	}
	if err := cmd.Start(); err != nil {
		g.release()
		return nil, err
	}
	g.id = cmp.Or(led, cmd.Process.Pid)
	return g, nil
}

// release kills whatever is left.
func (g *group) release() {
	if g.id != 0 {
		_ = syscall.Kill(-g.id, syscall.SIGKILL)
	}
	if g.watcher != nil {
		_ = g.lifeline.Close()
		_ = g.watcher.Wait() // it was killed
	}
}
