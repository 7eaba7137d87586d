package link

// queue is a ring that grows. Its capacity is zero or a power of two.
type queue[T any] struct {
	items       []T
	head, count int
}

// A ring larger than this shrinks as it drains, so a burst costs no lasting memory.
const keptItems = 512

func (q *queue[T]) len() int { return q.count }

// at is valid until the next push or pop.
func (q *queue[T]) at(i int) *T { return &q.items[(q.head+i)&(len(q.items)-1)] }

func (q *queue[T]) push(item T) {
	if q.count == len(q.items) {
		q.resize(max(8, 2*q.count))
	}
	*q.at(q.count) = item
	q.count++
}

func (q *queue[T]) pop() T {
	var zero T
	item := *q.at(0)
	*q.at(0) = zero
	q.head = (q.head + 1) & (len(q.items) - 1)
	q.count--
	if len(q.items) > keptItems && q.count < len(q.items)/8 {
		q.resize(len(q.items) / 2)
	}
	return item
}

func (q *queue[T]) resize(capacity int) {
	items := make([]T, capacity)
	for i := range q.count {
		items[i] = *q.at(i)
	}
	q.items, q.head = items, 0
}

// slab cuts small copies from a shared block. It never reuses one, so they may be kept.
type slab struct{ free []byte }

const slabSize = 2048

func (s *slab) clone(data []byte) []byte {
	n := len(data)
	if n > slabSize/4 {
		return append([]byte(nil), data...)
	}
	if n > len(s.free) {
		s.free = make([]byte, slabSize)
	}
	clone := s.free[:n:n]
	s.free = s.free[n:]
	copy(clone, data)
	return clone
}
