package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

var errLong = fmt.Errorf("it sent a message of over %d MiB: end each with a new line, and spread the work over more windows", MaxMessageBytes>>20)

// child is a link to a program on this machine.
type child struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	lines  *bufio.Reader
	line   []byte
	kill   context.CancelFunc
	gone   chan struct{} // closed once it and its descendants have been ended
}

func spawn(life context.Context, c Config, stderr io.Writer) (link, error) {
	life, kill := context.WithCancel(life)
	p := &child{cmd: exec.CommandContext(life, c.Command[0], c.Command[1:]...), kill: kill, gone: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stderr = c.Dir, stderr
	p.cmd.Env = append(p.cmd.Environ(), c.Env...)
	// A descendant may hold standard error open after the program has gone.
	p.cmd.WaitDelay = patience
	started := make(chan error)
	go p.live(started)
	if err := <-started; err != nil {
		kill()
		return nil, fmt.Errorf("it cannot be started (%w): check the command, and that its program is installed", err)
	}
	context.AfterFunc(life, func() { _, _ = p.stdin.Close(), p.stdout.Close() })
	return p, nil
}

// live keeps its thread for the program's whole life, because Linux sends the
// parent-death signal when the thread that started a process ends.
func (p *child) live(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.gone)
	g, err := p.start()
	if started <- err; err == nil {
		_ = p.cmd.Wait() // ProcessState says how it ended
		g.release()
	}
}

func (p *child) start() (g *group, err error) {
	// Wait would close a pipe of exec's own, and lose the program's last words.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close() //nolint:errcheck // the program has its own copy
	p.cmd.Stdout, p.stdout, p.lines = theirs, stdout, bufio.NewReaderSize(stdout, 64<<10)
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		g, err = startGroup(p.cmd)
	}
	if err != nil {
		_ = stdout.Close()
	}
	return g, err
}

func (p *child) send(message []byte) { _, _ = p.stdin.Write(append(message, '\n')) }

// receive counts blank lines towards the next message, so a flood of them ends too.
func (p *child) receive() ([]byte, error) {
	p.line = p.line[:0]
	for size := 0; ; {
		part, err := p.lines.ReadSlice('\n')
		if size += len(part); size > MaxMessageBytes+1 {
			return nil, errLong
		}
		switch p.line = append(p.line, part...); {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			p.end()
			return nil, fmt.Errorf("it ended without finishing its window (%v)", p.cmd.ProcessState)
		case len(bytes.TrimSpace(p.line)) > 0:
			return bytes.TrimSpace(p.line), nil
		default:
			p.line = p.line[:0]
		}
	}
}

func (p *child) end() {
	_ = p.stdin.Close()
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case <-p.gone:
	case <-timer.C:
	}
	p.kill()
	<-p.gone
}
