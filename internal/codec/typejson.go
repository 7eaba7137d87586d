package codec

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// typeJSON is the stored form of a Type. Name is set in a struct's fields.
type typeJSON struct {
	Name   string     `json:"name,omitempty"`
	Kind   Kind       `json:"kind"`
	Len    int32      `json:"len,omitempty"`
	Elem   *typeJSON  `json:"elem,omitempty"`
	Fields []typeJSON `json:"fields,omitempty"`
}

// MarshalJSON writes text such as
// {"kind":"struct","fields":[{"name":"Path","kind":"list","elem":{"kind":"vec"}}]}.
func (t *Type) MarshalJSON() ([]byte, error) {
	if err := t.usable(); err != nil {
		return nil, err
	}
	return json.Marshal(t.storedForm(""))
}

func (t *Type) storedForm(name string) *typeJSON {
	j := &typeJSON{Name: name, Kind: t.kind, Len: int32(t.length)}
	if t.elem != nil {
		j.Elem = t.elem.storedForm("")
	}
	for _, f := range t.fields {
		j.Fields = append(j.Fields, *f.Type.storedForm(f.Name))
	}
	return j
}

// UnmarshalJSON reads what MarshalJSON writes, under the limits that [For]
// applies. An error leaves t as it was.
func (t *Type) UnmarshalJSON(text []byte) error {
	// The count of objects bounds the memory that parsing takes.
	if len(text) > MaxSchemaJSON || bytes.Count(text, []byte("{")) > MaxParts+1 || bytes.Count(text, []byte(",")) > 4*MaxParts {
		return fmt.Errorf("schema: the text passes the limit of %d bytes or %d fields", MaxSchemaJSON, MaxParts)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	var j typeJSON
	if err := decoder.Decode(&j); err != nil {
		return fmt.Errorf("schema: %w", err)
	}
	built, err := j.build(0)
	if err != nil {
		return under("schema", err)
	}
	*t = *built
	return nil
}

func (j *typeJSON) build(depth int) (t *Type, err error) {
	if depth > MaxDepth {
		return nil, tooDeep()
	}
	t = &Type{kind: j.Kind, length: int(j.Len)}
	if j.Elem != nil {
		if t.elem, err = j.Elem.build(depth + 1); err != nil {
			return nil, under("[]", err)
		}
	}
	for _, f := range j.Fields {
		part, err := f.build(depth + 1)
		if err != nil {
			return nil, under(fmt.Sprintf(".%.*s", MaxName, f.Name), err)
		}
		t.fields = append(t.fields, Field{f.Name, part})
	}
	return t, t.seal()
}
