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

func TestSparePagesGoAfterABurstAndStayInASteadyState(t *testing.T) {
	s := newSubject(t, 4)
	pool := &s.table.pages.pagePool
	made, allocate := 0, pool.allocate
	pool.allocate = func() *page { made++; return allocate() }
	play := func(commits, pages int) {
		for range commits {
			for page := range pages {
				*s.table.Edit(page * PageRows)++
			}
			s.Commit()
		}
	}
	play(10, 100)
	play(10, 2)
	spare, before := len(pool.free), made
	play(5*trimPeriod, 2)
	if left := len(pool.free); spare < 400 || left > spare/10 {
		t.Errorf("%d spare pages after the burst, and %d long after", spare, left)
	}
	if play(10*trimPeriod, 2); made != before {
		t.Errorf("steady commits made %d pages", made-before)
	}
}
