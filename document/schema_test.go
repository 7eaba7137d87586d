package document_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/internal/rig"
)

func TestSchemaDescribesEveryDefinition(t *testing.T) {
	var schema struct {
		Defs map[string]struct{ Properties map[string]json.RawMessage } `json:"$defs"`
	}
	text := document.Schema(rig.Pin(t, rig.New(t, game(populate))))
	must(t, json.Unmarshal(text, &schema))
	for path, want := range map[string]string{
		"attributes.sheet": `"Level":{"type":"integer","minimum":-128,"maximum":127}`, "attributes.health": "q32",
		"globals.claims": `"cells"`, "tags.status/wet": "boolean", "links.targets": "array", "links.parent": "/id",
		"ticklites.burn": `"Damage"`, "commands.say": "string", "body.type": "kinematic", "joint.rest_angle": "q32",
	} {
		section, name, _ := strings.Cut(path, ".")
		if got := string(schema.Defs[section].Properties[name]); !strings.Contains(got, want) {
			t.Errorf("%s is %s, without %s", path, got, want)
		}
	}
	for _, rest := range strings.Split(string(text), `"#/$defs/`)[1:] {
		name, _, _ := strings.Cut(rest, `"`)
		if _, ok := schema.Defs[name]; !ok {
			t.Errorf("%s is referred to but not defined", name)
		}
	}
}
