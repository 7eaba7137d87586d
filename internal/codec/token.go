package codec

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// appendToken appends the canonical bytes of a value that is one JSON token.
func appendToken(dst []byte, kind Kind, token json.Token) ([]byte, error) {
	if text, ok := token.(string); ok && kind == KindString {
		if len(text) > MaxString {
			return nil, longString(int64(len(text)))
		}
		return append(appendCount(dst, len(text)), text...), nil
	}
	bits, err := tokenBits(kind, token)
	if err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint64(dst, bits)[:len(dst)+kind.width()], nil
}

func tokenBits(kind Kind, token json.Token) (uint64, error) {
	switch token := token.(type) {
	case bool:
		if kind == KindBool && token {
			return 1, nil
		} else if kind == KindBool {
			return 0, nil
		}
	case string:
		if kind == KindID {
			var id entity.ID
			err := id.UnmarshalText([]byte(token))
			return uint64(id), err
		}
	case json.Number:
		return numberBits(kind, token)
	}
	return 0, mismatch(kind, token)
}

func numberBits(kind Kind, number json.Number) (uint64, error) {
	switch kind {
	case KindQ16:
		var q fixed.Q16
		err := q.UnmarshalText([]byte(number))
		return uint64(q), err
	case KindQ32:
		q, err := fixed.Parse(string(number))
		return uint64(q), err
	case KindInt8, KindInt16, KindInt32, KindInt64:
		if n, err := strconv.ParseInt(string(number), 10, 8*kind.width()); err == nil {
			return uint64(n), nil
		}
	case KindUint8, KindUint16, KindUint32, KindUint64:
		if n, err := strconv.ParseUint(string(number), 10, 8*kind.width()); err == nil {
			return n, nil
		}
	}
	return 0, mismatch(kind, number)
}

func mismatch(kind Kind, token json.Token) error {
	want := "a whole number that fits " + string(kind)
	switch kind {
	case KindBool:
		want = "true or false"
	case KindQ16, KindQ32:
		want = "a number"
	case KindID:
		want = `an entity id such as "12v1"`
	case KindVec:
		want = "[x,y]"
	case KindString:
		want = "a string"
	case KindArray, KindList:
		want = "an array"
	case KindStruct, KindGrid:
		want = "an object"
	}
	switch token.(type) {
	case nil:
		token = "null"
	case string:
		token = fmt.Sprintf("%.38q", token)
	}
	return fmt.Errorf("want %s, found %.40s", want, fmt.Sprint(token))
}
