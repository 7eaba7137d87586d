package crew

import "sync/atomic"

// cacheLine keeps apart the words that different cores write.
type cacheLine [64]byte

// share is the parts that one worker has yet to begin: the first in the low half
// of a word, and the end in the high half.
type share struct {
	span atomic.Uint64
	_    cacheLine
}

func (s *share) assign(first, end int) { s.span.Store(uint64(end)<<32 | uint64(first)) }

// take claims the first part for the share's owner, and the last for any other.
func (s *share) take(owner bool) (part int, ok bool) {
	for {
		span := s.span.Load()
		first, end := int(uint32(span)), int(span>>32)
		switch {
		case first == end:
			return 0, false
		case owner && s.span.CompareAndSwap(span, span+1):
			return first, true
		case !owner && s.span.CompareAndSwap(span, span-1<<32):
			return end - 1, true
		}
	}
}
