package process_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// living counts the processes in a file of ids that have not ended.
func living(t *testing.T, path string) (n int) {
	pids, err := os.ReadFile(path)
	must(t, err)
	for pid := range strings.FieldsSeq(string(pids)) {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
			n++
		}
	}
	return n
}

func TestNoDescendantOutlivesTheSimulation(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	s := start(t, game(child("parent", pidsKey+"="+pids)))
	if must(t, runTo(t, s, 15)); living(t, pids) != 2 {
		t.Fatal("the child and grandchild are not both running")
	}
	eventually(t, "the window to end", func() bool { return s.Stats()[0].Open == 0 })
	must(t, s.Close())
	eventually(t, "both to end", func() bool { return living(t, pids) == 0 })
}

func TestNoDescendantOutlivesAKilledHost(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	host := exec.CommandContext(t.Context(), os.Args[0])
	host.Env = append(os.Environ(), roleKey+"=host", pidsKey+"="+pids)
	_, err := host.StdinPipe()
	must(t, err)
	out, err := host.StdoutPipe()
	must(t, err)
	must(t, host.Start())
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "running <nil>\n" || living(t, pids) != 2 {
		t.Fatalf("the host said %q", line)
	}
	must(t, host.Process.Kill())
	wantError(t, host.Wait(), "killed")
	eventually(t, "both to end", func() bool { return living(t, pids) == 0 })
}
