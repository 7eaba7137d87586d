package store

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
)

func TestARawListAgreesWithASlice(t *testing.T) {
	type row struct {
		Flag bool
		Text string // which only a page holds, so the collector must see it there
	}
	s := New()
	list, err := NewRaw(s, Spec{Name: "list"}, FormList, RowTypeOf[row]())
	if err != nil {
		t.Fatal(err)
	}
	var want []row
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 20 {
		for range 100 {
			text := strconv.Itoa(random.IntN(1 << 30))
			*(*row)(list.Append()), want = row{true, text + "!"}, append(want, row{true, text + "!"})
		}
		s.Commit()
		edited, to, from, cleared := random.IntN(len(want)), random.IntN(len(want)), random.IntN(len(want)), random.IntN(len(want))
		if list.Reserve(edited / PageRows) {
			list.Fill(edited / PageRows)
		}
		(*[PageRows]row)(list.EditedPage(edited / PageRows))[edited%PageRows].Flag, want[edited].Flag = false, false
		list.Copy(to, from)
		want[to] = want[from]
		list.Clear(cleared)
		want[cleared] = row{}
		want = want[:len(want)-random.IntN(100)]
		list.Truncate(len(want))
		runtime.GC()
		if list.Len(nil) != len(want) {
			t.Fatalf("round %d: there are %d rows, want %d", round, list.Len(nil), len(want))
		}
		for i, want := range append(want, make([]row, 2*PageRows)...) {
			if got := *(*row)(list.At(nil, i)); got != want {
				t.Fatalf("round %d: row %d is %v, want %v", round, i, got, want)
			}
		}
	}
}
