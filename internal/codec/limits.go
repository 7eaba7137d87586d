package codec

// Limits are counted in canonical bytes, not in memory, so that every CPU
// accepts the same types and values.
const (
	// MaxSize bounds the bytes of a value or item whose strings, lists and
	// grids are empty.
	MaxSize = 64 << 10
	// MaxDepth bounds how deeply structs, arrays, lists and grids nest.
	MaxDepth = 32
	// MaxParts bounds the fields and element types of a type, at all depths.
	MaxParts = 4096
	// MaxName bounds the bytes in a field's name.
	MaxName = 128
	// MaxString bounds the bytes in a string.
	MaxString = 1 << 20
	// MaxList bounds the items in a list.
	MaxList = 1 << 20
	// MaxGridSide bounds a grid's width and its height.
	MaxGridSide = 1 << 16
	// MaxGridCells bounds a grid's width times its height.
	MaxGridCells = 1 << 24
	// MaxSchemaJSON bounds the JSON text of a Type.
	MaxSchemaJSON = 1 << 20
	// MaxJSON bounds the text that ToJSON and Diff write, the text that
	// FromJSON reads, and the bytes that it makes.
	MaxJSON = 64 << 20
)
