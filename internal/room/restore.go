package room

import (
	"slices"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// restore moves members along the one path of late join, reconnect and resync.
func (r *room) restore() {
	r.sweepFetches()
	for _, c := range r.members {
		switch {
		case c.stage == ready:
			c.enter(waiting)
		case c.stage == accused && !r.trading(c) && c.link.Backlog(link.Bulk) == 0:
			c.dismiss(r.sentence(c))
		case c.stage == catching && (c.caughtUp && c.link.Backlog(link.Urgent) < urgentWindow || !r.any(playing)):
			r.seatPlayer(c) // with a full window, it has only caught up with a part of the log
		}
	}
	r.fetchSnapshot()
}

// sentence applies the policy to one that has had its evidence.
func (r *room) sentence(c *Conn) *wire.Refuse {
	if r.terms.Policy == wire.Remove {
		return refuse(wire.Desynced, "its state differs from the room's, whose policy is to remove it")
	}
	return r.resync(c)
}

func (r *room) resync(c *Conn) *wire.Refuse {
	if c.resyncs++; c.resyncs > MaxResyncs {
		return refuse(wire.Desynced, "its state differs from the room's again after %d resyncs: run the determinism checker", MaxResyncs)
	}
	c.enter(waiting)
	c.unfollow()
	return nil
}

// unfollow first sends the rest of the log, which may hold a WantSave that it is to answer.
func (c *Conn) unfollow() {
	c.pumpLog(maxBacklog / 2)
	c.following = false
}

func (r *room) needSave(c *Conn) *wire.Refuse {
	switch c.stage {
	case playing:
		c.stage = waiting
		r.unseat(c, wire.Desynced)
		return r.resync(c)
	case watching:
		c.enter(waiting)
		c.unfollow()
	case loading, catching:
		if len(c.gets) == 0 {
			c.stage = waiting // its time runs on
			c.unfollow()
		}
	}
	return nil
}

// fetchSnapshot asks for one save for all who wait, unless one is being fetched or might not fit.
func (r *room) fetchSnapshot() {
	var takers []*Conn
	if slices.ContainsFunc(r.fetches, func(f *fetch) bool { return f.snapshot != nil && f.state == asked }) {
		return
	}
	for c := range r.in(waiting) {
		if c.attempts < MaxAttempts {
			takers = append(takers, c)
			continue
		}
		c.dismiss(refuse(wire.NoSave, "%d saves were missing, bad, or over the limit of %d bytes", MaxAttempts, r.relay.limits.SaveBytes))
	}
	if len(takers) == 0 || r.agreed.Tick < r.terms.Base {
		return
	}
	donor := r.donorFor(takers[0])
	if held := r.saveBytes(); donor == nil || held > 0 && held+r.lastSave > r.relay.limits.SaveBytes {
		return
	}
	for _, c := range takers {
		c.attempts, c.lastDonor = c.attempts+1, donor.number
	}
	snapshot := &wire.Snapshot{Tick: r.agreed.Tick, Hash: r.agreed.Hash, Present: r.roster.seats(), Delay: r.roster.delay}
	r.ask(donor, &fetch{tick: snapshot.Tick, snapshot: snapshot, takers: takers})
}

// donorFor takes the players in turn, passing over the taker's last and those who owe a save.
func (r *room) donorFor(taker *Conn) (donor *Conn) {
	doubt := func(c *Conn) int {
		if c.number == taker.lastDonor {
			return len(c.owes) + 1
		}
		return len(c.owes)
	}
	for c := range r.in(playing) {
		if c.hashed < r.agreed.Tick || len(c.owes) == maxAsked {
			continue
		}
		if donor == nil || doubt(c) < doubt(donor) || doubt(c) == doubt(donor) && c.askedAt < donor.askedAt {
			donor = c
		}
	}
	return donor
}

func (r *room) sendSnapshot(c *Conn, s wire.Snapshot) {
	s.Paused, s.Owners = r.paused, r.owners
	c.send(&s)
	c.stage = loading
	c.player = player{hashed: s.Tick}
	c.reader = reader{following: true, cursor: r.log.first, live: r.log.end(), after: s.Tick}
	r.relay.counters.snapshots.Add(1)
}
