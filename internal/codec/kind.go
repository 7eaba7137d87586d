package codec

// Kind says what a [Type] is. Its text is stored in schemas, so it never changes.
type Kind string

// The kinds of plain data.
const (
	KindBool   Kind = "bool"
	KindInt8   Kind = "int8"
	KindInt16  Kind = "int16"
	KindInt32  Kind = "int32"
	KindInt64  Kind = "int64"
	KindUint8  Kind = "uint8"
	KindUint16 Kind = "uint16"
	KindUint32 Kind = "uint32"
	KindUint64 Kind = "uint64"
	KindQ16    Kind = "q16"
	KindQ32    Kind = "q32"
	KindID     Kind = "id"
	KindVec    Kind = "vec"
	KindString Kind = "string"
	KindArray  Kind = "array"
	KindStruct Kind = "struct"
	KindList   Kind = "list"
	KindGrid   Kind = "grid"
)

// width returns the bytes of a kind that always has the same size, or else 0.
func (k Kind) width() int {
	switch k {
	case KindBool, KindInt8, KindUint8:
		return 1
	case KindInt16, KindUint16:
		return 2
	case KindInt32, KindUint32, KindQ16:
		return 4
	case KindInt64, KindUint64, KindQ32, KindID:
		return 8
	case KindVec:
		return 16
	}
	return 0
}
