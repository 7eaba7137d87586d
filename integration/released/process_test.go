//go:build !wasm

package released_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// recite is a program that answers each message that it knows with the next of its
// lines, over any number of connections. At the line "wait" it says nothing, and tells the test.
func recite(lines []string, waiting chan<- struct{}, heard chan<- []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn := must(websocket.Accept(w, r, nil))
		conn.SetReadLimit(process.MaxSentBytes)
		var all []byte
		for {
			_, message, err := conn.Read(r.Context())
			var m struct{ Type string }
			if err != nil || json.Unmarshal(message, &m) != nil || len(lines) == 0 {
				break
			}
			if !slices.Contains([]string{"hello", "window", "answers", "cancel"}, m.Type) {
				continue
			}
			if all = append(append(all, strings.TrimSpace(string(message))...), '\n'); lines[0] == "wait" {
				waiting <- struct{}{}
			} else if conn.Write(r.Context(), websocket.MessageText, []byte(lines[0])) != nil {
				break
			}
			lines = lines[1:]
		}
		_ = conn.CloseNow()
		heard <- all
	}
}

// program serves a fixture's lines until the test ends.
type program struct {
	t       *testing.T
	url     string
	waiting chan struct{}
	heard   chan []byte // all that a connection brought, once it has ended
}

func newProgram(t *testing.T, fixture string) program {
	p := program{t: t, waiting: make(chan struct{}, 5), heard: make(chan []byte, 5)}
	server := httptest.NewServer(recite(frozen.Lines(frozen.Read(t, fixture)), p.waiting, p.heard))
	t.Cleanup(server.Close)
	p.url = "ws" + strings.TrimPrefix(server.URL, "http")
	return p
}

// reachWait returns when the program has come to its next line "wait".
func (p program) reachWait() {
	p.t.Helper()
	select {
	case <-p.waiting:
	case all := <-p.heard:
		p.t.Fatalf("the program was dropped after %s", all)
	}
}

func TestAReleasedProgramHearsAndDoesTheSame(t *testing.T) {
	p, config := newProgram(t, "v1/program.txt"), game(t)
	config.Systems = []harvester.System{process.System(process.Config{Name: "ai", Width: 16, URL: p.url})}
	s := rig.New(t, config)

	play(t, s, 32)
	file := must(s.Save())
	play(t, s, 48)
	p.reachWait()
	must(s.Load(file)) // which cancels the window that is open
	play(t, s, 63)
	frozen.JSON(t, "v1/made/program.export.json", exportOf(t, s, document.Options{LiveIDs: true}))
	frozen.Facts(t, "v1/made/program.txt", []string{fmt.Sprintf("tick 63 has hash %016x", s.Hash())})
	rig.Mentions(t, s.StepWait(t.Context()), "no model file")
	first := <-p.heard
	play(t, s, 64) // which dials again, and retries the window
	frozen.JSON(t, "v1/made/host.jsonl", append(first, <-p.heard...))
}

func TestAReleasedProgramIsToldOfARollback(t *testing.T) {
	p := newProgram(t, "v1/rollback.program.txt")
	s := rig.New(t, sim.Config{
		History: 16, Definitions: []sim.Definition{score},
		Systems: []harvester.System{process.System(process.Config{Name: "ai", Width: 8, URL: p.url})},
	})
	rig.Steps(t, s, 16)
	p.reachWait()
	ok(s.Rollback(7))
	rig.Steps(t, s, 1, ticklite.Input{Held: ticklite.Held{Buttons: 1}}) // so that the view of tick 8 is another
	p.reachWait()
	ok(s.Close())
	frozen.JSON(t, "v1/made/rollback.host.jsonl", <-p.heard)
}

func TestAReleasedProgramIsToldOfAHandOverAndADrop(t *testing.T) {
	p := newProgram(t, "v1/owner.program.txt")
	s := rig.New(t, sim.Config{
		Follower: true, Definitions: []sim.Definition{score},
		Systems: []harvester.System{process.System(process.Config{Name: "ai", Width: 8, Mode: harvester.Owned, Late: harvester.Drop, URL: p.url})},
	})
	rig.Steps(t, s, 8)
	owner := must(s.Own("ai", 16))
	ok(s.Confirm(8))
	p.reachWait()
	for _, verdict := range owner.Decide(16) { // none, as the program has not answered
		ok(s.Accept(verdict))
	}
	rig.Steps(t, s, 8)
	ok(s.Confirm(16))
	p.reachWait()
	ok(s.Close())
	frozen.JSON(t, "v1/made/owner.host.jsonl", <-p.heard)
}
