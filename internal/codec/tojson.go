package codec

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// ToJSON returns the compact JSON of one value's canonical bytes.
//
// A fixed-point number is the shortest decimal that reads back to the same
// bits, an id is its text, and a vec is [x,y]. A string that is not UTF-8 is an
// array of its bytes. A grid lists the cells that are not zero, page by page:
// {"width":9,"height":9,"cells":[[x,y,value]]}.
func ToJSON(t *Type, data []byte) ([]byte, error) { return ToJSONNaming(t, data, nil) }

// ToJSONNaming is ToJSON with other text for each id, which must need no escapes.
func ToJSONNaming(t *Type, data []byte, name func(entity.ID) string) ([]byte, error) {
	if err := t.checkWhole(data); err != nil {
		return nil, err
	}
	w := jsonWriter{name: name}
	if w.value(t, data); w.full() {
		return nil, longJSON()
	}
	return w.text, nil
}

// jsonWriter reads bytes that skip has accepted. Its methods return the bytes
// that are left, unless it is full.
type jsonWriter struct {
	text []byte
	name func(entity.ID) string // nil for its String
}

func (w *jsonWriter) full() bool   { return len(w.text) > MaxJSON }
func (w *jsonWriter) put(s string) { w.text = append(w.text, s...) }

// comma starts the next member of the open array or object.
func (w *jsonWriter) comma() {
	if last := w.text[len(w.text)-1]; last != '[' && last != '{' {
		w.put(",")
	}
}

func (w *jsonWriter) value(t *Type, src []byte) []byte {
	switch t.kind {
	case KindString:
		n, src := readCount(src)
		w.quoted(src[:n])
		return src[n:]
	case KindArray:
		return w.items(t.elem, t.length, src)
	case KindList:
		n, src := readCount(src)
		return w.items(t.elem, n, src)
	case KindID:
		if w.name != nil {
			w.put(`"` + w.name(entity.ID(binary.LittleEndian.Uint64(src))) + `"`)
			return src[t.size:]
		}
	case KindGrid:
		return w.grid(t.elem, src)
	case KindStruct:
		w.put("{")
		for i := 0; i < len(t.fields) && !w.full(); i++ {
			w.comma()
			w.put(`"` + t.fields[i].Name + `":`)
			src = w.value(t.fields[i].Type, src)
		}
		w.put("}")
		return src
	}
	w.put(scalarJSON(t.kind, src[:t.size]))
	return src[t.size:]
}

func (w *jsonWriter) quoted(s []byte) {
	if !utf8.Valid(s) {
		w.items(&Type{kind: KindUint8, size: 1}, len(s), s)
		return
	}
	text, _ := json.Marshal(string(s)) // a string always marshals
	w.text = append(w.text, text...)
}

func (w *jsonWriter) items(t *Type, n int, src []byte) []byte {
	w.put("[")
	for i := 0; i < n && !w.full(); i++ {
		w.comma()
		src = w.value(t, src)
	}
	w.put("]")
	return src
}

func (w *jsonWriter) grid(t *Type, src []byte) []byte {
	size, src := readExtent(src)
	pages, src := readCount(src)
	w.text = fmt.Appendf(w.text, `{"width":%d,"height":%d,"cells":[`, size.Width, size.Height)
	for ; pages > 0 && !w.full(); pages-- {
		var index int
		index, src = readCount(src)
		left, top := size.Corner(index)
		for i := range PageCells {
			var cell []byte
			if cell, src = t.split(src, 1); !allZero(cell) {
				w.comma()
				w.text = fmt.Appendf(w.text, "[%d,%d,", left+i%PageSide, top+i/PageSide)
				w.value(t, cell)
				w.put("]")
			}
		}
	}
	w.put("]}")
	return src
}

func scalarJSON(kind Kind, src []byte) string {
	var padded [8]byte
	copy(padded[:], src)
	bits := binary.LittleEndian.Uint64(padded[:])
	switch kind {
	case KindBool:
		return strconv.FormatBool(bits != 0)
	case KindInt8, KindInt16, KindInt32, KindInt64:
		unused := 64 - 8*len(src)
		return strconv.FormatInt(int64(bits)<<unused>>unused, 10)
	case KindQ16:
		return fixed.Q16(bits).String()
	case KindQ32:
		return fixed.Q32(bits).String()
	case KindID:
		return `"` + entity.ID(bits).String() + `"`
	case KindVec:
		return "[" + scalarJSON(KindQ32, src[:8]) + "," + scalarJSON(KindQ32, src[8:]) + "]"
	}
	return strconv.FormatUint(bits, 10)
}

func longJSON() error {
	return fmt.Errorf("the value passes the JSON limit of %d bytes: work on a smaller part", MaxJSON)
}
