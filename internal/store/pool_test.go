package store

import "testing"

func TestPagesUndoneUnderAPinAreReusedOnlyAfterItsRelease(t *testing.T) {
	s := newSubject(t, 4)
	made, allocate := 0, s.table.pages.pagePool.allocate
	s.table.pages.pagePool.allocate = func() *page { made++; return allocate() }
	step := func(value int64) {
		*s.table.Edit(0) = value
		s.Commit()
	}
	for round := range int64(200) {
		step(round)
		pin := pinNewest(s.Store, 0)
		if round > 0 {
			s.Restore(s.Newest().Tick - 1)
		}
		step(-1)
		step(-2)
		if got := *s.table.In(pin.Newest()).At(0); got != round {
			t.Fatalf("the pin of round %d shows %d", round, got)
		}
		s.Release(pin)
	}
	if made > 10 {
		t.Errorf("%d pages were made for a history of 4", made)
	}
}
