//go:build unix

package transport_test

import (
	"context"
	"crypto/tls"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// obey echoes every packet that is not an order.
func obey(ctx context.Context, conn transport.Conn) {
	defer conn.Close()
	for {
		packet, err := conn.Receive(ctx)
		if err != nil {
			return
		}
		switch string(packet) {
		case "stop reading":
			<-ctx.Done()
			return
		case "hang up":
			_ = conn.Send([]byte("bye")) // the other end checks
			return
		}
		_ = conn.Send(packet)
	}
}

// TestTheBrowserDiallerUnderNode runs browser_js_test.go against a server here.
func TestTheBrowserDiallerUnderNode(t *testing.T) {
	node, err := exec.LookPath("node")
	if os.Getenv("SHADOWTICK_WASM") == "" {
		t.Skip("set SHADOWTICK_WASM=1 to build for js/wasm and run under Node 20 or later")
	} else if err != nil {
		t.Fatal(err)
	}
	l, url := listen(t, "ws", tls.Certificate{})
	var serving sync.WaitGroup
	t.Cleanup(serving.Wait)
	serving.Go(func() {
		for conn, err := l.Accept(t.Context()); err == nil; conn, err = l.Accept(t.Context()) {
			serving.Go(func() { obey(t.Context(), conn) })
		}
	})
	root := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	// Go's loader for Node has only a few kilobytes for the environment.
	runner := "env -i SERVER=" + url + " " + node + " --experimental-websocket " + filepath.Join(root, "lib/wasm/wasm_exec_node.js")
	test := exec.Command("go", "test", "-count=1", "-vet=off", "-v", "-run=Browser", "-exec", runner, ".")
	test.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := test.CombinedOutput()
	t.Logf("%s", output)
	if err != nil || strings.Contains(string(output), "SKIP") {
		t.Fatalf("the tests failed or were skipped: %v", err)
	}
}
