package store

// List is a Table with a length. Rows past the length are zero, and must not
// be edited.
type List[T any] struct {
	Table[T]
}

// NewList adds an empty list to the store.
func NewList[T any](s *Store, spec Spec) (*List[T], error) {
	l := new(List[T])
	return l, l.pages.init(s, spec, FormList, RowTypeOf[T]())
}

// Len returns the live length.
func (l *List[T]) Len() int { return l.pages.live.length }

// Append adds a zero row and returns it, as Edit does.
func (l *List[T]) Append() *T {
	r := l.pages.editRoot()
	r.length++
	return l.Edit(r.length - 1)
}

// Truncate drops the rows from n on, if there are any.
func (l *List[T]) Truncate(n int) { l.pages.truncate(n) }

// Replace makes the list a copy of rows, without first copying the old pages.
// Every page counts as edited, so skip the call if nothing changed.
func (l *List[T]) Replace(rows []T) {
	for first := 0; first < max(len(rows), l.Len()); first += PageRows {
		page := (*[PageRows]T)(l.pages.overwrite(first >> pageShift).rows())
		clear(page[copy(page[:], rows[min(first, len(rows)):]):])
	}
	if l.Len() != len(rows) {
		l.pages.editRoot().length = len(rows)
	}
}

// AppendRows appends the rows of a List to dst.
func AppendRows[T any](dst []T, r Rows[T]) []T {
	for first := 0; first < r.Len(); first += PageRows {
		dst = append(dst, (*[PageRows]T)(r.root.page(first >> pageShift).rows())[:min(PageRows, r.Len()-first)]...)
	}
	return dst
}
