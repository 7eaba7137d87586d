package process

import (
	"encoding/json"
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
)

var errTooMuch = fmt.Errorf("a message for it would be over %d MiB: observe, or ask for, less", MaxSentBytes>>20)

// text builds a message. It stops growing at its first error.
type text struct {
	bytes []byte
	err   error
}

func (t *text) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *text) put(format string, args ...any) {
	if t.err != nil {
		return
	}
	if t.bytes = fmt.Appendf(t.bytes, format, args...); len(t.bytes) > MaxSentBytes {
		t.err = errTooMuch
	}
}

// item is put for the next member of the open list or object.
func (t *text) item(format string, args ...any) {
	if last := t.bytes[len(t.bytes)-1]; last != '[' && last != '{' {
		t.put(",")
	}
	t.put(format, args...)
}

// marshal and decode return JSON to put.
func (t *text) marshal(value any) []byte {
	data, err := json.Marshal(value)
	t.fail(err)
	return data
}

func (t *text) decode(of *codec.Type, value []byte) []byte {
	data, err := codec.ToJSON(of, value)
	t.fail(err)
	return data
}

func pair(v fixed.Vec) string { return "[" + v.X.String() + "," + v.Y.String() + "]" }
