package store

import (
	"math/rand/v2"
	"testing"

	"github.com/shadowtick/shadowtick/internal/crew"
)

type padded struct {
	Flag  bool
	Count int64
}

func newPadded(t *testing.T, spec Spec, workers int) (*Store, *Table[padded]) {
	s := New()
	s.Crew = crew.New(workers)
	t.Cleanup(s.Crew.Close)
	s.Retain(3)
	table, err := NewTable[padded](s, spec)
	if err != nil {
		t.Fatal(err)
	}
	return s, table
}

func TestCrewAndTentativePagesChangeNoSnapshot(t *testing.T) {
	const pages = 200
	r := rand.New(rand.NewPCG(1, 0))
	plain, want := newPadded(t, Spec{Name: "rows"}, 1)
	quick, got := newPadded(t, Spec{Name: "rows", Tentative: true}, 3)
	for range 60 {
		for range pages {
			index, row, add := r.IntN(pages), r.IntN(PageRows), r.Int64N(2)
			if got.Reserve(index) {
				got.Fill(index)
			}
			got.EditPage(index)[row].Count += add
			want.EditPage(index)[row].Count += add
		}
		if oldest, newest := plain.Span(); newest >= 0 && r.IntN(5) == 0 {
			plain.Restore(oldest)
			quick.Restore(oldest)
		} else if a, b := plain.Commit(), quick.Commit(); a.Hash != b.Hash {
			t.Fatalf("tick %d: hash %x, want %x", a.Tick, b.Hash, a.Hash)
		}
		oldest, _ := plain.Span()
		for i := range pages * PageRows {
			if *got.In(quick.At(oldest)).At(i) != *want.In(plain.At(oldest)).At(i) || *got.At(i) != *want.At(i) {
				t.Fatalf("row %d differs", i)
			}
		}
	}
}

func TestUnchangedTentativePageIsShared(t *testing.T) {
	s, table := newPadded(t, Spec{Name: "rows", Tentative: true}, 1)
	table.Edit(0).Count, table.Edit(PageRows).Count = 1, 1
	before := table.In(s.Commit())
	table.Edit(0).Count, table.Edit(PageRows).Count = 1, 2
	after := table.In(s.Commit())
	if same, changed := before.Page(0) == after.Page(0), before.Page(1) != after.Page(1); !same || !changed {
		t.Errorf("the unchanged page is shared: %t; the changed one is not: %t", same, changed)
	}
}
