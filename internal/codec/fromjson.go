package codec

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// FromJSON returns the canonical bytes for text in the form that [ToJSON]
// writes. Absent fields are zero. A name matches exactly or, failing that,
// ignoring case. An error starts with the path of the value at fault.
func FromJSON(t *Type, text []byte) ([]byte, error) {
	if err := t.usable(); err != nil {
		return nil, err
	}
	if len(text) > MaxJSON {
		return nil, longJSON()
	}
	r := jsonReader{tokens: json.NewDecoder(bytes.NewReader(text))}
	r.tokens.UseNumber()
	data, err := r.value(nil, t)
	if err != nil {
		return nil, err
	}
	if _, err := r.tokens.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value: remove it")
	}
	return data, nil
}

// jsonReader's methods append the canonical bytes of the next value to dst.
type jsonReader struct {
	tokens *json.Decoder
	made   int // bytes so far: "{}" can stand for MaxSize of them
}

func (r *jsonReader) spend(n int) error {
	if r.made += n; r.made > MaxJSON {
		return longJSON()
	}
	return nil
}

func (r *jsonReader) next() (json.Token, error) {
	token, err := r.tokens.Token()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("the text is not JSON: %w", err)
	}
	return token, nil
}

func (r *jsonReader) value(dst []byte, t *Type) ([]byte, error) {
	token, err := r.next()
	if err != nil {
		return nil, err
	}
	switch array, object := token == json.Delim('['), token == json.Delim('{'); {
	case t.kind == KindStruct && object:
		return r.object(dst, t)
	case t.kind == KindGrid && object:
		return r.grid(dst, t.elem)
	case t.kind == KindArray && array:
		return r.array(dst, t.elem, t.length)
	case t.kind == KindVec && array:
		return r.array(dst, &Type{kind: KindQ32, size: 8}, 2)
	case t.kind == KindList && array:
		return r.list(dst, t.elem, MaxList)
	case t.kind == KindString && array:
		return r.list(dst, &Type{kind: KindUint8, size: 1}, MaxString)
	}
	start := len(dst)
	if dst, err = appendToken(dst, t.kind, token); err != nil {
		return nil, err
	}
	return dst, r.spend(len(dst) - start)
}

// items reads up to most values and the closing bracket.
func (r *jsonReader) items(dst []byte, t *Type, most int) (_ []byte, n int, err error) {
	for ; r.tokens.More(); n++ {
		if n == most {
			return nil, 0, fmt.Errorf("there are more than %d items: remove some", most)
		}
		if dst, err = r.value(dst, t); err != nil {
			return nil, 0, under(itemStep(n), err)
		}
	}
	_, err = r.next()
	return dst, n, err
}

func (r *jsonReader) array(dst []byte, t *Type, length int) ([]byte, error) {
	dst, n, err := r.items(dst, t, length)
	if err == nil && n < length {
		return nil, fmt.Errorf("want %d items, found %d", length, n)
	}
	return dst, err
}

func (r *jsonReader) list(dst []byte, t *Type, most int) ([]byte, error) {
	countAt := len(dst)
	dst, n, err := r.items(appendCount(dst, 0), t, most)
	if err != nil {
		return nil, err
	}
	binary.LittleEndian.PutUint32(dst[countAt:], uint32(n))
	return dst, r.spend(countSize)
}

func (r *jsonReader) object(dst []byte, t *Type) ([]byte, error) {
	parts := make([][]byte, len(t.fields))
	err := r.members(t.fields, func(i int) (err error) {
		parts[i], err = r.value(nil, t.fields[i].Type)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, part := range parts {
		if part == nil {
			part = make([]byte, t.fields[i].Type.size)
			if err := r.spend(len(part)); err != nil {
				return nil, err
			}
		}
		dst = append(dst, part...)
	}
	return dst, nil
}

// members calls read for each member of the open object, and closes it.
func (r *jsonReader) members(fields []Field, read func(field int) error) error {
	seen := make([]bool, len(fields))
	for r.tokens.More() {
		token, err := r.next()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		i, err := findField(fields, name)
		if err != nil {
			return under(fmt.Sprintf(".%.*s", MaxName, name), err)
		}
		if seen[i] {
			return under("."+fields[i].Name, errors.New("the field is given twice: remove one"))
		}
		seen[i] = true
		if err := read(i); err != nil {
			return under("."+fields[i].Name, err)
		}
	}
	_, err := r.next()
	return err
}

// MatchField returns the index of the field that a JSON key names, or -1. A key
// matches exactly or, if that is not ambiguous, ignoring case.
func MatchField(fields []Field, key string) int {
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == key }); i >= 0 {
		return i
	}
	folded := func(f Field) bool { return strings.EqualFold(f.Name, key) }
	if i := slices.IndexFunc(fields, folded); i >= 0 && !slices.ContainsFunc(fields[i+1:], folded) {
		return i
	}
	return -1
}

// FieldNames returns the names of fields.
func FieldNames(fields []Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

func findField(fields []Field, key string) (int, error) {
	if i := MatchField(fields, key); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("unknown field: use one of %.400s", fmt.Sprint(FieldNames(fields)))
}
