package process_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
	"github.com/shadowtick/shadowtick/sim"
)

// The test binary is also the child. roleKey says what it does wrong, which it
// does in the window of tick 8. If onceKey names a file, it does so only once.
const (
	roleKey = "PROCESS_TEST_ROLE"
	onceKey = "PROCESS_TEST_ONCE"
	pidsKey = "PROCESS_TEST_PIDS"
)

var score = attributes.DefineGlobal[int64]("score")

func TestMain(m *testing.M) {
	switch role := os.Getenv(roleKey); role {
	case "":
		goleak.VerifyTestMain(m)
	case "idle":
		time.Sleep(time.Minute)
	case "host":
		host()
	default:
		play(role)
	}
}

func child(role string, env ...string) process.Config {
	return process.Config{Name: "ai", Command: []string{os.Args[0]}, Env: append(env, roleKey+"="+role, "GORACE=atexit_sleep_ms=0")}
}

// play counts its windows in its snapshot, and adds the count to the score.
func play(role string) {
	if role == "parent" {
		grandchild := exec.Command(os.Args[0])
		grandchild.Env = append(os.Environ(), roleKey+"=idle")
		_ = grandchild.Start()
		_ = os.WriteFile(os.Getenv(pidsKey), fmt.Append(nil, os.Getpid(), grandchild.Process.Pid), 0o600)
		defer time.Sleep(time.Minute)
	}
	if role == "deaf" {
		fmt.Println(`{"type":"hello","protocol":1,"observe":{"entities":{"all":{}}}}`)
		_, _ = io.CopyN(io.Discard, os.Stdin, 4096) // past the hello, and into the window
		_ = os.WriteFile(os.Getenv(pidsKey), nil, 0o600)
		time.Sleep(time.Minute)
	}
	fmt.Print("\r\n", `{"type":"hello","protocol":1}`, "\r\n")
	count := 0
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		var m struct {
			Type     string
			Tick     int
			Snapshot json.RawMessage
		}
		if _ = json.Unmarshal(in.Bytes(), &m); m.Type != "window" {
			continue
		}
		if m.Snapshot != nil {
			count = 0
			_ = json.Unmarshal(m.Snapshot, &count)
		}
		if m.Tick == 8 && firstTime() {
			misbehave(role)
		}
		count++
		fmt.Printf(`{"type":"done","tick":%d,"snapshot":%d,"batches":[{"requests":[{"op":"add","global":"score","value":%[2]d}]}]}`+"\n", m.Tick, count)
	}
}

func firstTime() bool {
	path := os.Getenv(onceKey)
	return path == "" || os.Mkdir(path, 0o700) == nil
}

func misbehave(role string) {
	fmt.Fprintln(os.Stderr, "\x1b[31mlast words")
	switch role {
	case "crash":
		os.Exit(3)
	case "hang":
		_ = os.WriteFile(os.Getenv(pidsKey), nil, 0o600)
		time.Sleep(time.Minute)
	case "junk":
		fmt.Println("Loading model...")
	case "error":
		fmt.Println(`{"type":"error","message":"no model file"}`)
		os.Exit(1)
	case "bad request":
		fmt.Println(`{"type":"done","tick":8,"batches":[{"requests":[{"op":"add","global":"score","value":100}]},{"requests":[{"op":"add","global":"scor","value":1}]}]}`)
	case "flood", "flood of blanks", "flood of stderr":
		out, text := os.Stdout, map[string]string{"flood": "x", "flood of blanks": strings.Repeat(" ", 99) + "\n", "flood of stderr": "last words\n"}[role]
		if role == "flood of stderr" {
			out = os.Stderr
		}
		for chunk := []byte(strings.Repeat(text, 64<<10/len(text))); ; {
			if _, err := out.Write(chunk); err != nil {
				os.Exit(1)
			}
		}
	}
}

// host runs a simulation until it is killed.
func host() {
	s, err := sim.New(game(child("parent")))
	for err == nil && s.Tick() < 8 {
		err = s.StepWait(context.Background())
	}
	fmt.Println("running", err)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func game(c process.Config) sim.Config {
	return sim.Config{Definitions: []sim.Definition{score}, Systems: []harvester.System{process.System(c)}, Logger: slog.New(slog.DiscardHandler)}
}

func start(t testing.TB, config sim.Config) *sim.Sim {
	t.Helper()
	s, err := sim.New(config)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runTo(t testing.TB, s *sim.Sim, tick cadence.Tick) (err error) {
	for err == nil && s.Tick() < tick {
		err = s.StepWait(t.Context())
	}
	return err
}

func scoreOf(t *testing.T, s *sim.Sim) int64 {
	t.Helper()
	v, err := s.Pin()
	must(t, err)
	defer v.Release()
	return score.Get(v)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("want an error with %q, got: %v", part, err)
		}
	}
}

// eventually waits for another process, which no clock can hurry.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
