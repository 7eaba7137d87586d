package room

import (
	"slices"

	"github.com/shadowtick/shadowtick/internal/wire"
)

func (r *room) takeHash(c *Conn, m *wire.Hash) *wire.Refuse {
	switch {
	case m.Tick != c.hashed+1:
		return breach("it sent the hash of tick %d, and that of %d was next", m.Tick, c.hashed+1)
	case m.Tick > r.sealed:
		return breach("it sent the hash of tick %d, and the seal is at %d", m.Tick, r.sealed)
	}
	if c.hashed = m.Tick; m.Tick > r.agreed.Tick {
		c.hashes = append(c.hashes, m.Hash)
	}
	return nil
}

// compare agrees on each tick that all players have hashed.
func (r *room) compare() {
	told := r.agreed.Tick
	tell := func() {
		if agreed := r.agreed; agreed.Tick > told {
			told = agreed.Tick
			r.log.add(entry{message: &agreed, tick: told})
			r.roster.advance(told)
		}
	}
	for {
		var witness *Conn
		complete, equal := true, true
		for c := range r.in(playing) {
			if complete = len(c.hashes) > 0; !complete {
				break
			}
			equal, witness = equal && (witness == nil || c.hashes[0] == witness.hashes[0]), c
		}
		if !complete || witness == nil {
			break
		}
		if !equal {
			tell()
			witness = r.accuse()
		}
		r.agreed = wire.Agreed{Tick: r.agreed.Tick + 1, Hash: witness.hashes[0]}
		for _, c := range r.members {
			if len(c.hashes) > 0 {
				c.hashes = slices.Delete(c.hashes, 0, 1)
			}
		}
	}
	tell()
}

// vote returns the senior player of the largest group of equal hashes.
func (r *room) vote() (witness *Conn, tie bool) {
	votes := map[uint64]int{}
	for c := range r.in(playing) {
		votes[c.hashes[0]]++
	}
	most := 0
	for c := range r.in(playing) {
		if n := votes[c.hashes[0]]; n > most || n == most && c.senior(witness) {
			witness, most = c, n
		}
	}
	for c := range r.in(playing) {
		tie = tie || c.hashes[0] != witness.hashes[0] && votes[c.hashes[0]] == most
	}
	return witness, tie
}

// accuse unseats the minority at the tick after the agreed one, and asks for evidence.
func (r *room) accuse() (witness *Conn) {
	witness, tie := r.vote()
	desync := &wire.Desync{Tick: r.agreed.Tick + 1, Witness: witness.seat, Tie: tie}
	var minority []*Conn
	for seat, s := range r.seats {
		if c := s.holder; c != nil && c.stage == playing && c.hashes[0] != witness.hashes[0] {
			c.enter(accused)
			minority, desync.Minority = append(minority, c), append(desync.Minority, seat)
		}
	}
	r.relay.counters.desyncs.Add(1)
	r.log.add(entry{message: desync, tick: news})
	for _, c := range minority {
		r.unseat(c, wire.Desynced)
	}
	r.ask(minority[0], &fetch{tick: desync.Tick, takers: []*Conn{witness}})
	r.ask(witness, &fetch{tick: desync.Tick, takers: minority})
	return witness
}
