package plain_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/plain"
)

func wantPanic(t *testing.T, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("got panic %q, want one with %q", got, want)
		}
	}()
	f()
}

func TestListAgreesWithSlicesAndKeepsItsPast(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	lists, twins := []plain.List[int32]{{}}, [][]int32{nil}
	for range 500 {
		from := len(lists) - 1 - r.IntN(min(len(lists), 3))
		l, twin, v := lists[from], slices.Clone(twins[from]), r.Int32()
		i := r.IntN(len(twin) + 1)
		j := i + r.IntN(len(twin)-i+1)
		switch op := r.IntN(8); {
		case op == 0:
			l, twin = l.Slice(i, j), twin[i:j]
		case op == 1:
			l, twin = l.Delete(i, j), slices.Delete(twin, i, j)
		case op < 4 && i < len(twin):
			l, twin[i] = l.With(i, v), v
		case op < 6:
			l, twin = l.Insert(i, v, -v), slices.Insert(twin, i, v, -v)
		default:
			l, twin = l.Append(v), append(twin, v)
		}
		lists, twins = append(lists, l), append(twins, twin)
	}
	for n, l := range lists {
		if l.Len() != len(twins[n]) || !slices.Equal(slices.Collect(l.Values()), twins[n]) {
			t.Fatalf("list %d is %v, want %v", n, l, twins[n])
		}
		for i, v := range l.All() {
			if v != twins[n][i] || l.At(i) != v {
				t.Fatalf("list %d differs at %d", n, i)
			}
		}
	}
}

func TestListOfCopies(t *testing.T) {
	items := []int32{1}
	l := plain.ListOf(items...)
	if items[0] = 2; l.At(0) != 1 {
		t.Error("the list shares its argument")
	}
}

func TestListMisusePanics(t *testing.T) {
	l := plain.ListOf[int8](1, 2)
	wantPanic(t, "index 2 is outside a list of length 2", func() { l.At(2) })
	wantPanic(t, "index -1", func() { l.With(-1, 0) })
	wantPanic(t, "index 3", func() { l.Insert(3) })
	wantPanic(t, "[1:3] is outside a list of length 2", func() { l.Slice(1, 3) })
	wantPanic(t, "[2:1]", func() { l.Delete(2, 1) })
	wantPanic(t, "limit of 1048576", func() { l.Append(make([]int8, plain.MaxListLen-1)...) })
}

func TestContainersAreSmallAndNotComparable(t *testing.T) {
	for _, container := range []reflect.Type{reflect.TypeFor[plain.List[int64]](), reflect.TypeFor[plain.Grid[int64]]()} {
		if container.Comparable() || container.Size() > 16 {
			t.Errorf("%s: comparable %v, %d bytes", container, container.Comparable(), container.Size())
		}
	}
}

func ExampleList() {
	queue := plain.ListOf("farm", "mill")
	later := queue.Append("keep").Delete(0, 1)
	fmt.Println(queue, later, later.At(0))
	// Output: [farm mill] [mill keep] mill
}
