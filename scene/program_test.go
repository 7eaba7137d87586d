package scene_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

func parseText(t *testing.T, text string) *scene.Scene {
	t.Helper()
	level, err := scene.Parse("level.json", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func runWindows(t *testing.T, config sim.Config) (*sim.Sim, error) {
	t.Helper()
	s, err := sim.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for err == nil && s.Tick() < 8 {
		err = s.StepWait(t.Context())
	}
	return s, err
}

func TestACommandRunsOnlyWhenAllowedAndInItsFolder(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to play the program")
	}
	folder := t.TempDir()
	const script = `read -r hello; echo "$hello" > heard; echo '{"type":"hello","protocol":1}'; echo '{"type":"done","tick":0,"batches":[{"requests":[{"op":"add","global":"score","value":1}]}]}'; cat > /dev/null`
	if err := os.WriteFile(filepath.Join(folder, "ai.sh"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	level := parseText(t, `{"define": {"globals": {"score": "integer"}}, "systems": [{"name": "ai", "command": ["sh", "ai.sh"], "mode": "owned"}]}`)
	allowed := level.AllowExec(folder)

	_, err := runWindows(t, level.Config())
	for _, err := range []error{err, level.CheckExec(false)} {
		if err == nil || !strings.Contains(err.Error(), `["sh" "ai.sh"]`) || !strings.Contains(err.Error(), "--allow-exec") {
			t.Errorf("the refusal is %v", err)
		}
	}
	config := level.Config()
	config.Follower = true
	follower, err := runWindows(t, config)
	if err != nil || level.CheckExec(true) != nil || allowed.CheckExec(false) != nil {
		t.Errorf("a follower, or an allowed scene, is refused: %v", err)
	}

	owner, err := runWindows(t, allowed.Config())
	if heard, _ := os.ReadFile(filepath.Join(folder, "heard")); err != nil || !strings.Contains(string(heard), `"score":"int64"`) {
		t.Errorf("the error is %v, and the program heard %s", err, heard)
	}
	if !slices.Equal(owner.Rules(), follower.Rules()) {
		t.Error("allowing a scene changes its rules")
	}
}

func TestAProgramsSettingsReachItsSystem(t *testing.T) {
	level := parseText(t, `{"systems": [{"name": "a", "url": "ws://127.0.0.1/ai", "width": 4, "mode": "owned", "late": "defer", "max_age": 40, "timeout": 0.001},
		{"name": "b", "command": ["b"]}]}`)
	if s := level.Config().Systems[0]; s.Timeout != time.Millisecond {
		t.Errorf("the timeout is %v", s.Timeout)
	}
	if s := level.AllowExec("").Config().Systems[0]; s.Width != 4 || s.Mode != harvester.Owned || s.Late != harvester.Defer || s.MaxAge != 40 {
		t.Errorf("the system is %+v", s)
	}
	if all, mirrored := level.CheckExec(false), level.CheckExec(true); !strings.Contains(all.Error(), "ws://127.0.0.1/ai") || !strings.HasPrefix(mirrored.Error(), `system "b"`) {
		t.Errorf("the refusals are %q and %q", all, mirrored)
	}
}

func TestDefinitionsBecomeRules(t *testing.T) {
	s, _ := runWindows(t, parseText(t, `{
		"define": {"attributes": {"a": "number", "b": "integer", "c": "bool", "d": "string", "e": {"type": "id", "lookback": 8}}, "globals": {"f": "vec"}},
		"entities": [{"attributes": {"a": 1.5, "b": -2, "c": true, "d": "x", "e": "self"}}], "globals": {"f": [1, 2]}}`).Config())
	for name, want := range map[string]string{"a": "q32, lookback 0", "b": "int64,", "c": "bool,", "d": "string,", "e": "id, lookback 8", "f": "global vec,"} {
		if got, _ := s.Rules().Get("attribute " + name); !strings.HasPrefix(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestBadProgramsAndDefinitionsAreRefusedOnLoading(t *testing.T) {
	item := func(keys string) string { return `{"systems": [{"name": "ai", ` + keys + `}]}` }
	for text, want := range map[string]string{
		item(`"command": "node ai.js"`):                                          "write a list of arguments",
		item(`"command": []`):                                                    "there is no program",
		item(`"command": ["a"], "url": "ws://127.0.0.1"`):                        "keep one",
		item(`"url": "http://127.0.0.1"`):                                        "systems[0].url: the URL is not that of a WebSocket",
		item(`"command": ["a"], "late": "drop"`):                                 `add "mode": "owned"`,
		item(`"command": ["a"], "mode": "owend"`):                                `did you mean "owned"?`,
		item(`"command": ["a"], "max_age": 16`):                                  `add "late": "defer"`,
		item(`"command": ["a"], "timeout": 0`):                                   "out of range",
		item(`"width": 8`):                                                       `add a "command"`,
		`{"systems": [{"command": ["a"]}]}`:                                      "name: it is missing",
		`{"define": {"attributes": {"name": "string"}}}`:                         "already an attribute",
		`{"define": {"attributes": {"": "string"}}}`:                             "printable text",
		`{"define": {"globals": {"a": "numbr"}}}`:                                `did you mean "number"?`,
		`{"define": {"globals": {"a": {"lookback": 1}}}}`:                        "type: it is missing",
		`{"define": {"attributes": {"a": "id"}, "globals": {"a": "id"}}}`:        "already an attribute",
		item(`"command": ["a"], "mode": "owned", "late": "defer", "max_age": 4`): "below the width",
	} {
		if _, err := scene.Parse("level.json", []byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", text, want, err)
		}
	}
}
