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
				close(waiting)
			} else if conn.Write(r.Context(), websocket.MessageText, []byte(lines[0])) != nil {
				break
			}
			lines = lines[1:]
		}
		_ = conn.CloseNow()
		heard <- all
	}
}

func TestAReleasedProgramHearsAndDoesTheSame(t *testing.T) {
	waiting, heard := make(chan struct{}), make(chan []byte, 5)
	program := httptest.NewServer(recite(frozen.Lines(frozen.Read(t, "v1/program.txt")), waiting, heard))
	defer program.Close()
	config := game(t)
	config.Systems = []harvester.System{process.System(process.Config{Name: "ai", Width: 16, URL: "ws" + strings.TrimPrefix(program.URL, "http")})}
	s := rig.New(t, config)

	play(t, s, 32)
	file := must(s.Save())
	play(t, s, 48)
	select {
	case <-waiting:
	case all := <-heard:
		t.Fatalf("the program was dropped after %s", all)
	}
	must(s.Load(file)) // which cancels the window that is open
	play(t, s, 63)
	frozen.JSON(t, "v1/made/program.export.json", exportOf(t, s, document.Options{LiveIDs: true}))
	frozen.Facts(t, "v1/made/program.txt", []string{fmt.Sprintf("tick 63 has hash %016x", s.Hash())})
	rig.Mentions(t, s.StepWait(t.Context()), "no model file")
	first := <-heard
	play(t, s, 64) // which dials again, and retries the window
	frozen.JSON(t, "v1/made/host.jsonl", append(first, <-heard...))
}
