package relay

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"time"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// door reads a connection's first message ahead of the rooms. That tells a stranger
// from a peer, and keeps one without the server's token from them. Until then the
// rooms have sent nothing but a refusal, so their link reads just what this one does.
type door struct {
	member  *member
	link    *link.Link
	room    string
	refusal *wire.Refuse
}

func newDoor(m *member) *door {
	config := link.Config{Reliable: m.conn.Reliable(), MaxMessage: wire.MaxMessage, MaxBacklog: 2 * wire.MaxMessage}
	return &door{member: m, link: link.New(config, m.server.now())}
}

// open reports whether a first message came, and was passed on.
func (d *door) open(ctx context.Context) bool {
	for ctx.Err() == nil {
		packet, err := d.member.conn.Receive(ctx)
		if err != nil {
			return false
		}
		if err := d.link.Receive(packet, d.member.server.now()); errors.Is(err, link.ErrLimit) {
			d.refusal = &wire.Refuse{Reason: wire.TooFast, Detail: "it sent too much before its hello"}
			return false
		}
		first, spoke := d.link.Next()
		if spoke {
			if d.refusal = d.judge(first); d.refusal != nil {
				return false
			}
		}
		if d.member.take(packet); spoke {
			d.link = nil
			return true
		}
	}
	return false
}

// judge leaves any other first message, or a malformed one, for the rooms to refuse.
func (d *door) judge(first []byte) *wire.Refuse {
	token := d.member.server.config.Token
	message, _ := new(wire.Decoder).Decode(first)
	switch m := message.(type) {
	case *wire.Hello:
		if d.room = m.Room; token != "" && !same(m.Token, token) {
			return &wire.Refuse{Reason: wire.BadToken, Detail: "this relay needs its own token: ask its host"}
		}
	case *wire.List:
		if token != "" {
			return &wire.Refuse{Reason: wire.BadToken, Detail: "this relay has a token, so it lists no rooms: ask its host for a name"}
		}
	}
	return nil
}

// same takes a time that tells nothing of either text.
func same(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

// refuse sends the refusal until it is acknowledged, or the time is up.
func (d *door) refuse(ctx context.Context) {
	s, conn := d.member.server, d.member.conn
	ctx, cancel := context.WithTimeout(ctx, s.config.Limits.Timeout)
	defer cancel()
	message, err := new(wire.Encoder).Append(nil, d.refusal)
	if err == nil {
		err = d.link.Send(link.Urgent, message)
	}
	for err == nil && ctx.Err() == nil && d.link.Backlog(link.Urgent) > 0 {
		if packet := d.link.Packet(nil, s.now()); packet != nil {
			err = conn.Send(packet)
		} else {
			err = d.listen(ctx, link.Poll)
		}
	}
}

func (d *door) listen(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	packet, err := d.member.conn.Receive(ctx)
	switch {
	case err == nil:
		return d.link.Receive(packet, d.member.server.now())
	case ctx.Err() != nil:
		return nil
	}
	return err
}
