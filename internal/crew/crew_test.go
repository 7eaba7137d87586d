package crew

import (
	"sync"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type counts []int

func (c counts) Do(_, part int) { c[part]++ }

func TestEveryPartRunsOnce(t *testing.T) {
	for _, size := range []int{1, 2, 8} {
		c := New(size)
		for round := range 2000 {
			done := make(counts, round%40)
			c.Run(done, len(done))
			for part, n := range done {
				if n != 1 {
					t.Fatalf("crew of %d, round %d: part %d ran %d times", size, round, part, n)
				}
			}
		}
		c.Close()
	}
}

// meeting lets no part finish until all have begun.
type meeting struct{ sync.WaitGroup }

func (m *meeting) Do(_, _ int) {
	m.Done()
	m.Wait()
}

func TestPartsRunAtTheSameTimeWithoutAllocating(t *testing.T) {
	c := New(4)
	defer c.Close()
	m := new(meeting)
	allocations := testing.AllocsPerRun(100, func() {
		m.Add(4)
		c.Run(m, 4)
	})
	if allocations != 0 {
		t.Errorf("a run allocates %v times", allocations)
	}
}

func BenchmarkRun(b *testing.B) {
	c, job := New(2), make(counts, 64)
	defer c.Close()
	for b.Loop() {
		c.Run(job, 2)
	}
}
