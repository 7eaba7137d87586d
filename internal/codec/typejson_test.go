package codec_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func TestSchemaRoundTrips(t *testing.T) {
	type wide = eight[eight[eight[struct{ A, B, C, D, E, F bool }]]]
	for _, schema := range []*codec.Type{schemaOf[rich](), schemaOf[struct{}](), schemaOf[wide](), schemaOf[nest[nest[nest[nest[bool]]]]]()} {
		var back codec.Type
		if err := json.Unmarshal(must(json.Marshal(schema)), &back); err != nil || back.String() != schema.String() || back.Size() != schema.Size() {
			t.Errorf("%s came back as %s, %v", schema, &back, err)
		}
	}
	const want = `{"kind":"struct","fields":[{"name":"L","kind":"list","elem":{"kind":"array","len":2,"elem":{"kind":"bool"}}}]}`
	schema := schemaOf[struct{ L plain.List[[2]bool] }]()
	if got := must(json.Marshal(schema)); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if array := schema.Fields()[0].Type.Elem(); array.Kind() != codec.KindArray || array.Len() != 2 {
		t.Errorf("the item is %s", array)
	}
}

func TestBadSchemasAreRefused(t *testing.T) {
	for _, test := range [][2]string{
		{`{"kind":"float"}`, "unknown"},
		{`{"kind":"bool","size":1}`, "unknown field"},
		{`{"kind":"list"}`, "wrong parts"},
		{`{"kind":"bool","len":1}`, "wrong parts"},
		{`{"kind":"array","len":-1,"elem":{"kind":"bool"}}`, "limit"},
		{`{"kind":"array","len":2147483647,"elem":{"kind":"vec"}}`, "limit"},
		{`{"kind":"list","elem":{"kind":"struct"}}`, "no data"},
		{`{"kind":"struct","fields":[{"name":"A","kind":"id"},{"name":"A","kind":"id"}]}`, "unique"},
		{`{"kind":"struct","fields":[{"name":"a\"","kind":"id"}]}`, "identifier"},
		{`{"kind":"struct","fields":[{"name":"A"}]}`, "schema.A: kind"},
		{strings.Repeat(`{"kind":"list","elem":`, 33) + `{"kind":"id"}` + strings.Repeat("}", 33), "32 levels"},
		{`{"fields":[` + strings.Repeat("null,", 20000) + `null]}`, "limit"},
		{`{"kind":"` + strings.Repeat("x", codec.MaxSchemaJSON) + `"}`, "limit"},
	} {
		var schema codec.Type
		wantError(t, json.Unmarshal([]byte(test[0]), &schema), test[1])
		_, err := codec.ToJSON(&schema, nil)
		wantError(t, err, "schema is missing")
	}
}
