package link

import (
	"math/bits"
	"time"
)

// window bounds what lies between a lane's oldest unacknowledged piece and its newest sent.
type window struct{ pieces, bytes int }

func windowOf(lane Lane) window {
	if lane == Urgent {
		return window{pieces: 4096, bytes: 512 << 10}
	}
	return window{pieces: 4096, bytes: 4 << 20}
}

// These bound the wait between resends to a peer that acknowledges nothing. One that
// is still heard gets a dozen within a relay's timeout, as each needs luck both ways.
const (
	maxBackoff   = 2 * time.Second
	heardBackoff = 400 * time.Millisecond
)

type outgoing struct {
	piece
	sentAt  time.Duration // of the latest copy
	copies  uint8         // saturates
	acked   bool
	flying  bool // counted in sender.flying
	drafted bool // in the packet being made
}

type flight struct {
	number uint64
	sentAt time.Duration
}

// sender is the outgoing half of a lane.
type sender struct {
	lane     Lane
	pieces   queue[outgoing] // from the oldest unacknowledged
	base     uint64          // the number of the first of them
	sent     int             // how many of them have gone at least once
	flights  queue[flight]   // in the order sent, leaving out mere repeats
	lost     queue[uint64]
	progress time.Duration // when a piece was last acknowledged, or the wait for one began

	// The weight of all pieces, of those sent, and of those neither acknowledged nor given up.
	backlog, span, flying int
}

func (s *sender) queue(message []byte) {
	for more := true; more; {
		n := min(len(message), maxPiece)
		more = n < len(message)
		p := piece{message[:n], more}
		s.pieces.push(outgoing{piece: p})
		s.backlog += p.weight()
		message = message[n:]
	}
}

func (s *sender) settled(number uint64) bool {
	return number < s.base || s.pieces.at(int(number-s.base)).acked
}

func (s *sender) land(p *outgoing) {
	if p.flying {
		p.flying = false
		s.flying -= p.weight()
	}
}

// couldEarn reports whether a names only pieces that have been sent.
func (s *sender) couldEarn(a ack) bool {
	end := s.base + uint64(s.sent)
	if a.count > end {
		return false
	}
	for i := len(a.bitmap) - 1; i >= 0; i-- {
		if a.bitmap[i] != 0 {
			return a.count+uint64(8*i+bits.Len8(a.bitmap[i])) < end
		}
	}
	return true
}

// acknowledge returns how many pieces are newly known to have arrived.
func (s *sender) acknowledge(a ack, now time.Duration) (arrived int) {
	settle := func(number uint64) {
		if !s.settled(number) {
			p := s.pieces.at(int(number - s.base))
			p.acked, s.progress = true, now
			s.land(p)
			arrived++
		}
	}
	for number := s.base; number < a.count; number++ {
		settle(number)
	}
	for i, b := range a.bitmap {
		for ; b != 0; b &= b - 1 {
			settle(a.count + 1 + uint64(8*i+bits.TrailingZeros8(b)))
		}
	}
	for s.sent > 0 && s.pieces.at(0).acked {
		weight := s.pieces.pop().weight()
		s.base++
		s.sent--
		s.span -= weight
		s.backlog -= weight
	}
	return arrived
}

// expire gives up on the pieces that have flown for too long, and returns how many.
func (s *sender) expire(timeout, backoff, now time.Duration) (lost int) {
	timeout = max(timeout, min((now-s.progress)/2, backoff))
	for s.flights.len() > 0 {
		if f := s.flights.at(0); !s.settled(f.number) {
			if now-f.sentAt < timeout {
				break
			}
			s.land(s.pieces.at(int(f.number - s.base)))
			s.lost.push(f.number)
			lost++
		}
		s.flights.pop()
	}
	return lost
}

// due returns the index of the piece to launch next: a lost one, or else a new one.
func (s *sender) due() (i int, ok bool) {
	for s.lost.len() > 0 {
		if number := *s.lost.at(0); !s.settled(number) {
			return int(number - s.base), true
		}
		s.lost.pop()
	}
	w := windowOf(s.lane)
	return s.sent, s.sent < min(s.pieces.len(), w.pieces) && s.span+s.pieces.at(s.sent).weight() <= w.bytes
}

// launch drafts due pieces while they fit and less than limit is flying, and returns their weight.
func (s *sender) launch(d *draft, limit int, reliable bool) (weight int) {
	for s.flying < limit {
		i, ok := s.due()
		if !ok || !d.add(s, i) {
			break
		}
		p := s.pieces.at(i)
		if s.sent == 0 {
			s.progress = d.now
		}
		if i == s.sent {
			s.sent++
			s.span += p.weight()
		} else {
			s.lost.pop()
		}
		p.flying = true
		s.flying += p.weight()
		weight += p.weight()
		if !reliable {
			s.flights.push(flight{s.base + uint64(i), d.now})
		}
	}
	return weight
}

// sweep drafts pieces that later packets had no room to repeat, oldest first.
func (s *sender) sweep(d *draft) (found bool) {
	for i := range s.sent {
		if p := s.pieces.at(i); !p.acked && p.copies < minCopies && d.now-p.sentAt >= beat {
			found = true
			if !d.add(s, i) {
				break
			}
		}
	}
	return found
}

// repeat fills the draft with unacknowledged pieces, newest first: those have had the fewest chances.
func (s *sender) repeat(d *draft) {
	for i := s.sent - 1; i >= 0; i-- {
		if p := s.pieces.at(i); !p.acked && !p.drafted && d.now-p.sentAt >= repeatGap && !d.add(s, i) {
			return
		}
	}
}
