package plain

import (
	"reflect"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// MarshalJSON writes an array. As everywhere in the runtime's JSON, items
// include their unexported fields, and struct tags play no part.
func (l List[T]) MarshalJSON() ([]byte, error) { return marshal(&l) }

// UnmarshalJSON reads what MarshalJSON writes. Absent fields are zero and
// unknown ones are an error. An error or null leaves l as it was.
func (l *List[T]) UnmarshalJSON(text []byte) error { return unmarshal(text, l) }

// MarshalJSON writes the size and the cells that are not zero, as in
// {"width":9,"height":9,"cells":[[x,y,value]]}, under the rules of
// [List.MarshalJSON].
func (g Grid[T]) MarshalJSON() ([]byte, error) { return marshal(&g) }

// UnmarshalJSON reads what MarshalJSON writes, with the cells in any order. An
// error or null leaves g as it was.
func (g *Grid[T]) UnmarshalJSON(text []byte) error { return unmarshal(text, g) }

// marshal and unmarshal take a pointer to a List or a Grid.
func marshal(pointer any) ([]byte, error) {
	v := reflect.ValueOf(pointer)
	c, err := codec.RawFor(v.Type().Elem())
	if err != nil {
		return nil, err
	}
	return codec.ToJSON(c.Schema(), c.Append(nil, v.UnsafePointer()))
}

func unmarshal(text []byte, pointer any) error {
	if string(text) == "null" {
		return nil
	}
	v := reflect.ValueOf(pointer)
	c, err := codec.RawFor(v.Type().Elem())
	if err != nil {
		return err
	}
	data, err := codec.FromJSON(c.Schema(), text)
	if err != nil {
		return err
	}
	_, err = c.Decode(data, v.UnsafePointer())
	return err
}
