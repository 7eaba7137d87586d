package lockstep

import (
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// MaxPacket is the most bytes in a packet.
const MaxPacket = link.MaxPacket

// connection is the messages to and from a relay.
type connection struct {
	link    *link.Link
	encoder wire.Encoder
	decoder wire.Decoder
	buffer  []byte
	timeout time.Duration
	// err is the first failure, after which nothing more is sent or read.
	err error
}

func connect(reliable bool, timeout, now time.Duration) *connection {
	config := link.Config{Reliable: reliable, MaxMessage: wire.MaxMessage, MaxBacklog: 2 * wire.MaxSave}
	return &connection{link: link.New(config, now), timeout: timeout}
}

func (c *connection) send(m wire.Message) {
	if c.err != nil {
		return
	}
	lane := link.Urgent
	if _, ok := m.(*wire.Save); ok {
		lane = link.Bulk
	}
	if c.buffer, c.err = c.encoder.Append(c.buffer[:0], m); c.err == nil {
		c.err = c.link.Send(lane, c.buffer)
	}
}

// next returns the oldest unread message, or nil.
func (c *connection) next(now time.Duration) wire.Message {
	if c.err != nil {
		return nil
	}
	data, ok := c.link.Next()
	if !ok {
		if now-c.link.LastHeard() > c.timeout {
			c.err = fmt.Errorf("%w: nothing has come for %v", ErrSilent, c.timeout)
		}
		return nil
	}
	m, err := c.decoder.Decode(data)
	if err != nil {
		c.err = breach("%w", err)
	}
	return m
}

func breach(format string, args ...any) error {
	return fmt.Errorf("the relay broke the protocol: "+format, args...)
}

func refusal(kind error, m *wire.Refuse) error {
	if m.Detail == "" {
		return fmt.Errorf("%w (%v)", kind, m.Reason)
	}
	return fmt.Errorf("%w (%v): %s", kind, m.Reason, m.Detail)
}
