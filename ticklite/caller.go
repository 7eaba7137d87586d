package ticklite

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"

	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// wholePage is the mask of a page whose rows are all due. Such a page is run eight
// rows to a turn of the loop, since a turn costs half as much as a small call.
const wholePage = 1<<store.PageRows - 1

// methods calls those of a kind's type, on the rows in its column.
type methods interface {
	// calculate runs tasks up to the first of another kind than the view's.
	calculate(v *View, column *store.Raw, tasks []task) (rest []task)
	apply(w *Writer, column *store.Raw, work []duePage)
	expire(w *Writer, column *store.Raw, row int, why Ending)
}

// caller is the methods of a T. P has them, and a Kind does not carry it.
type caller[T any, P interface {
	*T
	Ticklite
}] struct {
	// calculateRow is (*T).Calculate, or nil. Go calls a method of P through a func in
	// a dictionary, so this costs no more. An assertion to Calculator on each row would.
	calculateRow func(*T, *View)
}

// calculateOf returns the Calculate of a pointer's type as a method expression, or nil.
func calculateOf(pointer any) any {
	if method, ok := reflect.TypeOf(pointer).MethodByName("Calculate"); ok {
		return method.Func.Interface()
	}
	return nil
}

// checkMethods refuses a type with an optional method that would never run.
func checkMethods(t reflect.Type) error {
	problems := [6]error{3: state.LostMethod(t, "Calculate"), 4: state.LostMethod(t, "Expire"), 5: state.IdleCheck(t)}
	pointer := reflect.PointerTo(t)
	if _, named := pointer.MethodByName("Calculate"); named && !pointer.Implements(reflect.TypeFor[Calculator]()) {
		problems[0] = fmt.Errorf("%v has a Calculate method that would never run: declare it as Calculate(v *ticklite.View)", t)
	}
	if _, named := pointer.MethodByName("Expire"); named && !pointer.Implements(reflect.TypeFor[Expirer]()) {
		problems[1] = fmt.Errorf("%v has an Expire method that would never run: declare it as Expire(w *ticklite.Writer, why ticklite.Ending)", t)
	}
	if t.Size() > 0 && t.Implements(reflect.TypeFor[Calculator]()) {
		problems[2] = fmt.Errorf("the Calculate method of %v would write to a copy: give it a pointer receiver", t)
	}
	return errors.Join(problems[:]...)
}

func (*caller[T, P]) expire(w *Writer, column *store.Raw, row int, why Ending) {
	if e, ok := any((*T)(column.Edit(row))).(Expirer); ok {
		e.Expire(w, why)
	}
}

func (c *caller[T, P]) calculate(v *View, column *store.Raw, tasks []task) (rest []task) {
	calculate := c.calculateRow
	for ; len(tasks) > 0 && tasks[0].kind == v.kind; tasks = tasks[1:] {
		t := &tasks[0]
		if t.unfilled {
			column.Fill(t.page)
		}
		if v.base = t.page * store.PageRows; t.rows == wholePage {
			c.calculateWhole(v, (*[store.PageRows]T)(column.EditedPage(t.page))[:])
			continue
		}
		for rows := t.rows; rows != 0; rows &= rows - 1 {
			v.offset = bits.TrailingZeros64(rows) & (store.PageRows - 1)
			calculate(&(*[store.PageRows]T)(column.EditedPage(t.page))[v.offset], v)
		}
	}
	return tasks
}

func (c *caller[T, P]) calculateWhole(v *View, values []T) {
	calculate := c.calculateRow
	for ; len(values) >= 8; values = values[8:] {
		eight := (*[8]T)(values)
		v.offset = 0
		calculate(&eight[0], v)
		v.offset = 1
		calculate(&eight[1], v)
		v.offset = 2
		calculate(&eight[2], v)
		v.offset = 3
		calculate(&eight[3], v)
		v.offset = 4
		calculate(&eight[4], v)
		v.offset = 5
		calculate(&eight[5], v)
		v.offset = 6
		calculate(&eight[6], v)
		v.offset = 7
		calculate(&eight[7], v)
		v.base += 8
	}
}

func (c *caller[T, P]) apply(w *Writer, column *store.Raw, work []duePage) {
	for n := range work {
		page := &work[n]
		if page.empty() {
			continue
		}
		values, first := (*[store.PageRows]T)(column.EditedPage(page.index)), page.index*store.PageRows
		rows := page.due | page.expiring
		if w.base = first; page.due == wholePage && page.expiring == 0 {
			if c.applyUntilEnding(w, values[:]); w.unsettled == 0 {
				continue
			}
			w.settle(false)
			rows = page.due &^ (2<<(w.row()-first) - 1)
		}
		// An ending takes its ticklites out of the page's masks.
		for w.base = first; rows != 0; rows &= rows - 1 {
			bit := rows & -rows
			w.offset = bits.TrailingZeros64(rows) & (store.PageRows - 1)
			if page.due&bit != 0 {
				P(&values[w.offset]).Apply(w)
			}
			if page.expiring&bit != 0 || w.unsettled > 0 {
				w.settle(page.expiring&bit != 0)
			}
		}
	}
}

// applyUntilEnding applies a whole page, or up to the first row that ends a ticklite.
func (*caller[T, P]) applyUntilEnding(w *Writer, values []T) {
	for ; len(values) >= 8; values = values[8:] {
		eight := (*[8]T)(values)
		w.offset = 0
		if P(&eight[0]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 1
		if P(&eight[1]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 2
		if P(&eight[2]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 3
		if P(&eight[3]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 4
		if P(&eight[4]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 5
		if P(&eight[5]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 6
		if P(&eight[6]).Apply(w); w.unsettled > 0 {
			return
		}
		w.offset = 7
		if P(&eight[7]).Apply(w); w.unsettled > 0 {
			return
		}
		w.base += 8
	}
}
