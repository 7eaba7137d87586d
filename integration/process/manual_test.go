//go:build !wasip1

package process_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/manual"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// keys returns the path of every key in some messages, with the items of a list taken as one.
func keys(t *testing.T, messages ...string) []string {
	t.Helper()
	found := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(path, item)
			}
		case map[string]any:
			for key, item := range value {
				found[path+"."+key] = true
				walk(path+"."+key, item)
			}
		}
	}
	for _, message := range messages {
		var value any
		must(t, json.Unmarshal([]byte(message), &value))
		walk("", value)
	}
	return slices.Sorted(maps.Keys(found))
}

// The host must accept the program's messages as the page has them, and send the keys that the page shows.
func TestTheManualsMessagesAreThoseOfTheProtocol(t *testing.T) {
	text, err := os.ReadFile("../../docs/protocol.md")
	must(t, err)
	blocks := manual.Parse("docs/protocol.md", string(text)).In("json")
	if len(blocks) != 5 {
		t.Fatalf("the page has %d blocks of JSON, and this test knows 5", len(blocks))
	}
	hostHello, hello, window, exchange, done := blocks[0], blocks[1], blocks[2], blocks[3], blocks[4]
	query, answers, _ := strings.Cut(exchange.Text, "\n")
	same := func(at manual.Code, shown string, sent ...string) {
		t.Helper()
		if !slices.Equal(keys(t, shown), keys(t, sent...)) {
			t.Errorf("%s: the keys are not those of\n%s", at.Place(), strings.Join(sent, "\n"))
		}
	}

	name, brain, order := attributes.Define[string]("name"), attributes.Define[string]("brain"), attributes.Define[string]("order")
	halt := ticklite.DefineCommand[struct{ Unit entity.ID }]("stop")
	p := newPuppet(t)
	config := game(p.config())
	config.Definitions = append(config.Definitions, name, brain, order, attributes.Define[entity.ID]("owner"), halt)
	config.Setup = func(w *ticklite.Writer) {
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Box(20*fixed.One, fixed.One))
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: fixed.V(0, 1), Velocity: fixed.V(0, -1)}, physics.Circle(fixed.Half))
		name.Set(w, ball, "ann")
		brain.Set(w, ball, "")
		order.Set(w, ball, "attack")
	}
	s := start(t, config)
	next := func(after manual.Code) string {
		t.Helper()
		eventually(t, "a reply to "+after.Place(), func() bool { return len(p.heard) > 0 })
		return p.expect()
	}
	must(t, runTo(t, s, 7))
	p.conn = <-p.conns
	same(hostHello, hostHello.Text, p.expect())
	p.say("%s", hello.Text)
	next(hello)
	p.say(`{"type":"done","tick":0}`)
	must(t, runTo(t, s, 8))
	must(t, s.Step(ticklite.Input{Orders: []ticklite.Order{halt.Order(struct{ Unit entity.ID }{ball})}}))
	landing := next(hello)
	p.say(`{"type":"done","tick":8}`)
	must(t, runTo(t, s, 17))
	same(window, window.Text, landing, next(hello))
	p.say("%s", query)
	same(exchange, answers, next(exchange))
	p.say("%s", done.Text)
	if must(t, runTo(t, s, 24)); scoreOf(t, s) != 1 {
		t.Errorf("%s: the batch was skipped", done.Place())
	}
}
