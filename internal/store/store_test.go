package store

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
)

// subject is a store with one column of each type.
type subject struct {
	*Store
	table *Table[int64]
	list  *List[int64]
	cell  *Cell[int64]
}

// twin is the same state kept the naive way.
type twin struct {
	table map[int]int64
	list  []int64
	cell  int64
}

func (w twin) clone() twin { return twin{maps.Clone(w.table), slices.Clone(w.list), w.cell} }

func newSubject(t testing.TB, retain int) subject {
	s := subject{Store: New()}
	var errs [3]error
	s.table, errs[0] = NewTable[int64](s.Store, Spec{Name: "table"})
	s.list, errs[1] = NewList[int64](s.Store, Spec{Name: "list"})
	s.cell, errs[2] = NewCell[int64](s.Store, Spec{Name: "cell"})
	if errs != [3]error{} {
		t.Fatal(errs)
	}
	s.Retain(retain)
	return s
}

func (s subject) edit(r *rand.Rand, w *twin) {
	value := r.Int64N(3)
	switch r.IntN(6) {
	case 0:
		*s.cell.Edit(), w.cell = value, value
	case 1:
		*s.list.Append(), w.list = value, append(w.list, value)
	case 2:
		w.list = w.list[:r.IntN(len(w.list)+1)]
		s.list.Truncate(len(w.list))
	case 3:
		w.list = slices.Repeat([]int64{value}, r.IntN(200))
		s.list.Replace(w.list)
	default:
		i := r.IntN(40) * 311
		*s.table.Edit(i), w.table[i] = value, value
	}
}

// check compares a snapshot with its twin, and its hash with that of a store
// which is given the twin's contents in one commit.
func (s subject) check(t *testing.T, at *Snapshot, w twin) {
	t.Helper()
	fresh := newSubject(t, 1)
	for n := range 40 {
		i := n * 311
		if got := *s.table.In(at).At(i); got != w.table[i] {
			t.Fatalf("tick %d: row %d is %d, want %d", at.Tick, i, got, w.table[i])
		}
		if w.table[i] != 0 {
			*fresh.table.Edit(i) = w.table[i]
		}
	}
	if got := AppendRows(nil, s.list.In(at)); !slices.Equal(got, w.list) || *s.cell.In(at) != w.cell {
		t.Fatalf("tick %d: list %v and cell %d, want %v and %d", at.Tick, got, *s.cell.In(at), w.list, w.cell)
	}
	fresh.list.Replace(w.list)
	*fresh.cell.Edit() = w.cell
	if want := fresh.Commit().Hash; at.Hash != want {
		t.Fatalf("tick %d: incremental hash %x, full hash %x", at.Tick, at.Hash, want)
	}
}

func pinNewest(s *Store, depth int) *Pin {
	pin, _ := s.Pin(depth, func(_, newest cadence.Tick) (cadence.Tick, error) { return newest, nil })
	return pin
}

func TestRandomHistoriesMatchFullCopies(t *testing.T) {
	type held struct {
		pin   *Pin
		twins []twin
	}
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 0))
		s, live := newSubject(t, 5), twin{table: map[int]int64{}}
		var history []twin
		var pins []held
		for range 200 {
			for range r.IntN(8) {
				s.edit(r, &live)
			}
			if oldest, newest := s.Span(); newest >= 0 && r.IntN(6) == 0 {
				tick := oldest + cadence.Tick(r.Int64N(int64(newest-oldest+1)))
				s.Restore(tick)
				history, live = slices.Clone(history[:tick+1]), history[tick].clone()
			} else {
				s.Commit()
				history = append(history, live.clone())
			}
			if r.IntN(10) == 0 {
				pins = append(pins, held{pinNewest(s.Store, r.IntN(3)), history})
			}
			if len(pins) > 0 && r.IntN(12) == 0 {
				i := r.IntN(len(pins))
				for _, at := range pins[i].pin.snapshots {
					s.check(t, at, pins[i].twins[at.Tick])
				}
				s.Release(pins[i].pin)
				pins = slices.Delete(pins, i, i+1)
			}
			oldest, newest := s.Span()
			s.check(t, s.At(oldest), history[oldest])
			s.check(t, s.At(newest), history[newest])
		}
	}
}

func TestHashDependsOnPlaceLengthAndColumn(t *testing.T) {
	seen := map[uint64]int{}
	for i, edit := range []func(subject){
		func(subject) {},
		func(s subject) { *s.table.Edit(0) = 1 },
		func(s subject) { *s.table.Edit(PageRows) = 1 },
		func(s subject) { *s.table.Edit(0), *s.table.Edit(PageRows) = 1, 2 },
		func(s subject) { *s.table.Edit(0), *s.table.Edit(PageRows) = 2, 1 },
		func(s subject) { s.list.Append() },
		func(s subject) { *s.list.Append() = 1 },
		func(s subject) { *s.cell.Edit() = 1 },
	} {
		s := newSubject(t, 1)
		edit(s)
		hash := s.Commit().Hash
		if other, clash := seen[hash]; clash {
			t.Errorf("edits %d and %d hash alike", other, i)
		}
		seen[hash] = i
	}
}

func TestChangedVisitsOnlyEditedPages(t *testing.T) {
	s := newSubject(t, 2)
	*s.table.Edit(5), *s.table.Edit(700) = 1, 1
	before := s.Commit()
	*s.table.Edit(700), *s.table.Edit(90_000) = 2, 2
	after := s.Commit()
	var pages []int
	EachChanged(func(index int) bool {
		pages = append(pages, index)
		return true
	}, Between(s.table.In(after), s.table.In(before)))
	if want := []int{700 / PageRows, 90_000 / PageRows}; !slices.Equal(pages, want) {
		t.Errorf("changed pages are %v, want %v", pages, want)
	}
}

func TestPagesAreRecycledWhileAPinIsHeld(t *testing.T) {
	s := newSubject(t, 4)
	tick := func() {
		for i := range 20 {
			*s.table.Edit(i * 500)++
		}
		s.Commit()
		*s.table.Edit(0) = -1
		s.Restore(s.Newest().Tick)
	}
	tick()
	pin := pinNewest(s.Store, 0)
	for range 40 {
		tick()
	}
	if allocations := testing.AllocsPerRun(100, tick); allocations != 0 {
		t.Errorf("a steady commit allocates %v times", allocations)
	}
	if got := *s.table.In(pin.Newest()).At(500); got != 1 {
		t.Errorf("the pinned row is %d, want 1", got)
	}
}
