// Package plain holds the two containers that simulation state may use in
// place of slices and maps: [List] and [Grid].
//
// State is plain data: bools, sized integers, fixed-point types, entity ids,
// strings, and arrays, structs, lists and grids of these. From the type alone
// the runtime derives copying, hashing, saving, JSON and field-level
// differences. Unexported fields are state too. Any other type is refused when
// the simulation is built, and so is one that contains itself.
//
// Both containers are immutable. A change returns a new value, so keep it:
//
//	unit.Path = unit.Path.Append(goal)
//	walls = walls.With(plain.Pt(x, y), true)
//
// Copying one costs a word or two, any goroutine may read it, and contents that
// have not changed are not hashed again. Neither can be compared with ==, and
// reflect.DeepEqual does not see their contents.
//
// # Limits
//
// A value or item takes at most 64 KiB besides the contents of its strings,
// lists and grids, has at most 4,096 fields and nests at most 32 deep. A string
// holds at most 1 MiB.
package plain

import "github.com/shadowtick/shadowtick/internal/codec"

// Limits on the containers. Passing one panics.
const (
	// MaxListLen is the most items in a list: 1,048,576.
	MaxListLen = codec.MaxList
	// MaxGridSide is the greatest width or height of a grid: 65,536.
	MaxGridSide = codec.MaxGridSide
	// MaxGridCells is the most cells in a grid: those of 4,096 x 4,096.
	MaxGridCells = codec.MaxGridCells
)
