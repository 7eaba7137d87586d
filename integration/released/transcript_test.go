package released_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/link"
)

// beat is how far the clock moves between two turns.
const beat = 5 * time.Millisecond

// The kinds of message that a transcript treats apart.
const (
	kindRefuse = 1
	kindLead   = 24
	kindSave   = 26
)

// passage is a message of the relay's protocol, on one of its connections.
type passage struct {
	at      time.Duration
	conn    int
	sender  string // "peer" or "relay"
	message []byte
}

const passageFormat = "%d %d %s %x"

type transcript []passage

func (all transcript) text() (text []byte) {
	for _, p := range all {
		text = fmt.Appendf(text, passageFormat+"\n", p.at.Milliseconds(), p.conn, p.sender, p.message)
	}
	return text
}

func parseTranscript(text []byte) (all transcript) {
	for _, line := range frozen.Lines(text) {
		var p passage
		must(fmt.Sscanf(line, passageFormat, &p.at, &p.conn, &p.sender, &p.message))
		p.at *= time.Millisecond
		all = append(all, p)
	}
	return all
}

func (all transcript) of(conn int, sender string) transcript {
	return slices.DeleteFunc(slices.Clone(all), func(p passage) bool { return p.conn != conn || p.sender != sender })
}

// due takes the messages whose time has come.
func (all *transcript) due(now time.Duration) (messages [][]byte) {
	for ; len(*all) > 0 && (*all)[0].at <= now; *all = (*all)[1:] {
		messages = append(messages, (*all)[0].message)
	}
	return messages
}

// tap is a link to a peer or a relay, through which a test passes whole messages.
type tap struct {
	link    *link.Link
	packet  func(buffer []byte, now time.Duration) []byte
	receive func(packet []byte, now time.Duration)
}

func (tp tap) say(messages [][]byte, now time.Duration) {
	for _, m := range messages {
		lane := link.Urgent
		if m[0] == kindSave {
			lane = link.Bulk
		}
		ok(tp.link.Send(lane, m))
	}
	for _, packet := range packets(tp.link, now) {
		tp.receive(packet, now)
	}
}

func (tp tap) hear(now time.Duration) (messages [][]byte) {
	for packet := tp.packet(nil, now); packet != nil; packet = tp.packet(nil, now) {
		ok(tp.link.Receive(packet, now))
	}
	for m, more := tp.link.Next(); more; m, more = tp.link.Next() {
		messages = append(messages, slices.Clone(m))
	}
	return messages
}

// fixSecrets makes the relay give every seat the same secret in each run.
func fixSecrets(t *testing.T) {
	random := rand.Reader
	rand.Reader = bytes.NewReader(bytes.Repeat([]byte{0x5e}, 1024))
	t.Cleanup(func() { rand.Reader = random })
}
