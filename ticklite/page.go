package ticklite

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/internal/store"
)

// wholePage is the mask of a page whose rows are all due. Such a page is run four
// rows to a turn of the loop, since a jump costs half as much as a small call.
const wholePage = 1<<store.PageRows - 1

type pointer[T any] interface {
	*T
	Ticklite
}

func calculatePage[T any, P pointer[T]](v *View, values *[store.PageRows]T, first int, rows uint64) {
	if rows == wholePage {
		for i := 0; i < store.PageRows; i += 4 {
			four := (*[4]T)(values[i:])
			v.row = first + i
			P(&four[0]).Calculate(v)
			v.row++
			P(&four[1]).Calculate(v)
			v.row++
			P(&four[2]).Calculate(v)
			v.row++
			P(&four[3]).Calculate(v)
		}
		return
	}
	for ; rows != 0; rows &= rows - 1 {
		i := bits.TrailingZeros64(rows) & (store.PageRows - 1)
		v.row = first + i
		P(&values[i]).Calculate(v)
	}
}

func applyPage[T any, P pointer[T]](w *Writer, values *[store.PageRows]T, page *duePage) {
	s, first := w.scheduler, page.index*store.PageRows
	rows := page.due | page.expiring
	if page.due == wholePage && page.expiring == 0 {
		if applyUntilEnding[T, P](w, values, first); len(s.ending) == 0 {
			return
		}
		s.settle(false)
		rows = page.due &^ (2<<(w.row-first) - 1)
	}
	for due, expiring := page.due, page.expiring; rows != 0; rows &= rows - 1 {
		i, bit := bits.TrailingZeros64(rows)&(store.PageRows-1), rows&-rows
		w.row = first + i
		if due&bit != 0 {
			P(&values[i]).Apply(w)
		}
		if expiring&bit != 0 || len(s.ending) > 0 {
			s.settle(expiring&bit != 0)
			due, expiring = page.due, page.expiring // less those that just ended
		}
	}
}

// applyUntilEnding applies a whole page, or up to the first row that ends a ticklite.
func applyUntilEnding[T any, P pointer[T]](w *Writer, values *[store.PageRows]T, first int) {
	s := w.scheduler
	for i := 0; i < store.PageRows; i += 4 {
		four := (*[4]T)(values[i:])
		w.row = first + i
		if P(&four[0]).Apply(w); len(s.ending) > 0 {
			return
		}
		w.row++
		if P(&four[1]).Apply(w); len(s.ending) > 0 {
			return
		}
		w.row++
		if P(&four[2]).Apply(w); len(s.ending) > 0 {
			return
		}
		w.row++
		if P(&four[3]).Apply(w); len(s.ending) > 0 {
			return
		}
	}
}
