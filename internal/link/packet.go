package link

import (
	"encoding/binary"
	"slices"
	"time"
)

const (
	// beat is how long an acknowledgement or a repeat waits for a packet that is going
	// anyway. It is just over a tick at 30 Hz, so a running game needs no others.
	beat = 35 * time.Millisecond
	// silence is how long a peer may go unheard before repeats slow to the keep-alives.
	silence = time.Second
	// urgentFlight bounds the urgent bytes on their way, and so a burst.
	urgentFlight = 128 << 10
	// When urgent pieces overflow a packet, up to sparePackets a beat bring each to minCopies.
	sparePackets = 4
	minCopies    = 3
	// repeatGap keeps the several packets of one tick from each repeating the same pieces.
	repeatGap = 4 * time.Millisecond
)

// Packet returns the next packet to send, or nil if there is none for now. It
// overwrites buffer, and allocates if that has no room for MaxPacket bytes.
func (l *Link) Packet(buffer []byte, now time.Duration) []byte {
	urgent, bulk := &l.out[Urgent], &l.out[Bulk]
	backoff := maxBackoff
	if now-l.heard < silence {
		backoff = heardBackoff
	}
	urgent.expire(l.trip.timeout(), backoff, now)
	l.pace.lost += bulk.expire(l.trip.timeout(), backoff, now)
	_, bulkWaits := bulk.due()
	bulkGoes := bulkWaits && l.pace.allows(bulk.flying, &l.trip, now)
	_, urgentGoes := urgent.due()
	urgentGoes = urgentGoes && urgent.flying < urgentFlight

	d := &l.draft
	d.now, d.room = now, MaxPacket-bareHeader
	if urgentGoes {
		urgent.launch(d, urgentFlight, l.config.Reliable)
	}
	if !l.config.Reliable && urgent.sent > 0 && now-l.heard < silence {
		l.sweep()
		urgentGoes = urgentGoes || len(d.chosen[Urgent]) > 0 || now-l.repeated >= beat
	}
	pressing := l.in[Urgent].pressing(now) || l.in[Bulk].pressing(now)
	if !urgentGoes && !bulkGoes && !pressing && now-l.spoke < KeepAlive {
		return nil
	}
	l.spoke = now

	// Acknowledgements that find no room stay owed, and get the next packet.
	packet := append(slices.Grow(buffer[:0], MaxPacket), version<<versionShift)
	packet = l.trip.appendTimes(packet, bulkGoes, now)
	d.room += bareHeader - len(packet)
	for lane := range lanes {
		before := len(packet)
		packet = l.in[lane].appendAck(packet, d.room)
		d.room -= len(packet) - before
	}
	if bulkGoes && !urgentGoes {
		l.pace.credit -= bulk.launch(d, l.pace.window, l.config.Reliable)
	}
	if !l.config.Reliable {
		l.repeat()
	}
	if urgentGoes || len(d.chosen[Urgent]) > 0 && len(d.chosen[Bulk]) == 0 {
		l.repeated = now
	}
	return d.finish(packet, &l.out)
}

func (l *Link) repeat() {
	d := &l.draft
	d.room = min(d.room, l.ration.bytes)
	before := d.room
	if l.out[Urgent].repeat(d); d.room < before {
		l.ration.used = before - d.room
	}
}

func (l *Link) sweep() {
	d := &l.draft
	if d.now-l.swept >= beat {
		l.swept, l.spare = d.now, sparePackets
	}
	if l.spare == 0 || l.ration.crowded() {
		return
	}
	before := len(d.chosen[Urgent])
	if !l.out[Urgent].sweep(d) {
		l.spare = 0
	} else if len(d.chosen[Urgent]) > before {
		l.spare--
	}
}

// bareHeader is the room kept for the flags, a stamp and an echo.
const bareHeader = 5

// draft is the choice of pieces for one packet.
type draft struct {
	now    time.Duration
	room   int
	chosen [lanes][]int // indexes into sender.pieces
}

// add chooses a piece, if it fits.
func (d *draft) add(s *sender, i int) bool {
	p := s.pieces.at(i)
	size := varintSize(p.tag()) + len(p.data)
	joins := i > 0 && s.pieces.at(i-1).drafted || i+1 < s.pieces.len() && s.pieces.at(i+1).drafted
	if !joins {
		size += varintSize((s.base+uint64(i))<<1) + 1
	}
	if size > d.room {
		return false
	}
	d.room -= size
	d.chosen[s.lane] = append(d.chosen[s.lane], i)
	p.drafted, p.sentAt, p.copies = true, d.now, min(p.copies+1, minCopies)
	return true
}

// finish appends the chosen pieces as runs of consecutive numbers, and empties the draft.
func (d *draft) finish(packet []byte, out *[lanes]sender) []byte {
	body := len(packet)
	for lane := range lanes {
		s, chosen := &out[lane], d.chosen[lane]
		slices.Sort(chosen)
		for k, i := range chosen {
			if k == 0 || chosen[k-1] != i-1 {
				if len(packet) > body {
					packet = append(packet, endOfRun)
				}
				packet = binary.AppendUvarint(packet, (s.base+uint64(i))<<1|uint64(lane))
			}
			p := s.pieces.at(i)
			p.drafted = false
			packet = append(binary.AppendUvarint(packet, p.tag()), p.data...)
		}
		d.chosen[lane] = chosen[:0]
	}
	return packet
}
