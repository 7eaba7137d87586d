package store

import "slices"

// Difference is two versions of a column.
type Difference struct{ a, b *root }

// Between pairs two versions of a column.
func Between[T any](a, b Rows[T]) Difference { return Difference{a.root, b.root} }

// EachChanged calls visit with the index of each page that was edited in any of
// some columns, in order, until it returns false. It reports whether it got to the end.
func EachChanged(visit func(index int) bool, columns ...Difference) bool {
	dirs := 0
	for _, c := range columns {
		dirs = max(dirs, len(c.a.dirs), len(c.b.dirs))
	}
	for d := range dirs {
		if !slices.ContainsFunc(columns, func(c Difference) bool { return c.a.dir(d) != c.b.dir(d) }) {
			continue
		}
		for index := d << dirShift; index < (d+1)<<dirShift; index++ {
			if slices.ContainsFunc(columns, func(c Difference) bool { return c.a.page(index) != c.b.page(index) }) && !visit(index) {
				return false
			}
		}
	}
	return true
}

func (r *root) dir(d int) *dir {
	if d < len(r.dirs) {
		return r.dirs[d]
	}
	return nil
}
