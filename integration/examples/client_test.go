package examples_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
)

const probeScene = `{
	"define": {
		"attributes": {"n": "integer", "text": "string", "parent": "id"},
		"globals": {"windows": "integer", "hits": "integer", "act": "string"}
	},
	"bodies": [{"shapes": [{"kind": "circle", "radius": 1}], "attributes": {"n": 0, "text": "%s"}}],
	"globals": {"act": %q},
	"systems": [{"name": "probe", "command": %s %s}]
}`

// client is a program of testdata, which uses every part of one client.
type client struct {
	program, script string
	need            func(*testing.T)
}

// probed is a simulation of a client.
type probed struct {
	unhurried
	level  *scene.Scene
	folder string
}

// The text is longer than a pipe's buffer, so some read ends inside a character.
var probeText = strings.Repeat("é\u2028😀", 20_000)

func (c client) start(t *testing.T, act, settings string) probed {
	t.Helper()
	c.need(t)
	script, err := filepath.Abs(filepath.Join("testdata", c.script))
	must(t, err)
	touch(t, script)
	touch(t, "../../clients/*/shadowtick.*")
	command, err := json.Marshal([]string{c.program, script})
	must(t, err)
	level, err := scene.Parse("probe.json", fmt.Appendf(nil, probeScene, probeText, act, command, settings), nil)
	must(t, err)
	folder := t.TempDir()
	return probed{startUnhurried(t, level.AllowExec(folder).Config()), level, folder}
}

func (p probed) global(t *testing.T, name string) int64 {
	t.Helper()
	global := defined[attributes.Global[int64]](t, p.level, name)
	return read(t, p.Sim, func(v *shadow.View) int64 { return global.Get(v) })
}

func TestClients(t *testing.T) {
	path, err := filepath.Abs("../../clients/python")
	must(t, err)
	t.Setenv("PYTHONPATH", path)
	for _, c := range []client{{"node", "probe.mjs", needNode}, {"python3", "probe.py", needPython}} {
		t.Run(c.program, func(t *testing.T) {
			t.Parallel()
			t.Run("requests and memory", c.requestsAndMemory)
			t.Run("cancellation", c.cancellation)
			t.Run("failure", c.failure)
		})
	}
}

func (c client) requestsAndMemory(t *testing.T) {
	p := c.start(t, "", "")
	stepTo(t, p.Sim, 19)
	file := saved(t, p.Sim)
	stepTo(t, p.Sim, 40)
	hash := p.Hash()
	_, err := p.Load(file)
	must(t, err)
	stepTo(t, p.Sim, 40)
	if windows, hits := p.global(t, "windows"), p.global(t, "hits"); windows != 5 || hits != 5 || p.Hash() != hash {
		t.Errorf("%d windows, %d hits and %016x after a load, want 5, 5 and %016x", windows, hits, p.Hash(), hash)
	}

	v, err := p.Pin()
	must(t, err)
	defer v.Release()
	entities := 0
	for id := range v.Entities() {
		entities++
		if defined[attributes.Attribute[string]](t, p.level, "text").Get(v, id) != probeText {
			t.Errorf("the text of %v changed on its way", id)
		}
	}
	if entities != 2 {
		t.Errorf("%d entities, want the ball and its last child", entities)
	}
	for ball, n := range defined[attributes.Attribute[int64]](t, p.level, "n").All(v) {
		// 0.5 and an impulse of 1 on a mass of π, for one step from x = 1.
		body, _ := v.Physics().Body(ball)
		x, speed := body.Position.X.String(), body.Velocity.X.String()
		if n != 10 || !strings.HasPrefix(x, "1.0068") || !strings.HasPrefix(speed, "0.8183") {
			t.Errorf("the ball has n = %d, x = %s and speed %s, want 10, 1.0068 and 0.8183", n, x, speed)
		}
	}
}

func (c client) cancellation(t *testing.T) {
	p := c.start(t, "hang", `, "mode": "owned", "late": "drop"`)
	for p.Stats()[0].Open > 0 {
		if _, err := os.Stat(filepath.Join(p.folder, "hanging")); err == nil {
			break
		}
		runtime.Gosched()
	}
	stepTo(t, p.Sim, 8)
	p.settle()
	stepTo(t, p.Sim, 16)
	// A program that had to be killed would have forgotten its first window.
	if windows, hits := p.global(t, "windows"), p.global(t, "hits"); windows != 2 || hits != 1 {
		t.Errorf("%d windows and %d hits, want 2 and 1: %+v", windows, hits, p.Stats()[0])
	}
}

func (c client) failure(t *testing.T) {
	notFinite := map[string]string{"node": "use a finite number", "python3": "Out of range float"}[c.program]
	for act, wants := range map[string][]string{"throw": {"no model file", c.script, "stray output"}, "nan": {notFinite}} {
		p := c.start(t, act, "")
		stepTo(t, p.Sim, 7)
		err := p.StepWait(t.Context())
		if _, ok := errors.AsType[*harvester.Error](err); !ok {
			t.Fatalf("%s: got %v, want a system's error", act, err)
		}
		for _, want := range wants {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s: the error lacks %q: %v", act, want, err)
			}
		}
	}
}
