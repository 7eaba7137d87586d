package wire

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

// ErrVersion marks a Hello or List of another version of the protocol.
var ErrVersion = errors.New("wire: another version of the protocol")

// stream is what both ends remember of one direction of the urgent lane. A Save
// neither reads nor changes it, so the lanes may overtake each other.
type stream struct {
	tick cadence.Tick // of the last Input, Seal, Hash or Agreed
	held []Held       // of each seat's last Input
	c    coder        // kept here so that it is not allocated for each message
}

func (s *stream) heldBy(seat int) Held {
	if seat < 0 || seat >= len(s.held) {
		return Held{}
	}
	return s.held[seat]
}

func (s *stream) remember(m Message) {
	switch m := m.(type) {
	case *Input:
		for len(s.held) <= m.Seat {
			s.held = append(s.held, Held{})
		}
		s.tick, s.held[m.Seat] = m.Tick, m.Held
	case *Seal:
		s.tick = m.Tick
	case *Hash:
		s.tick = m.Tick
	case *Agreed:
		s.tick = m.Tick
	}
}

// run codes a message's fields, and returns the coder's buffer as they leave it.
func (s *stream) run(m Message, buffer []byte, reading bool) ([]byte, error) {
	s.c = coder{stream: s, buffer: buffer, reading: reading}
	m.code(&s.c)
	buffer, s.c.buffer = s.c.buffer, nil
	return buffer, s.c.err
}

// Encoder writes the messages of one direction of one connection. Each is coded
// against those before it, so all must be sent, in order. The zero value is ready.
type Encoder struct{ s stream }

// Append appends a message's bytes to dst. If it passes a limit, the error names
// the field and nothing changes.
func (e *Encoder) Append(dst []byte, m Message) ([]byte, error) {
	out, err := e.s.run(m, append(dst, byte(m.kind())), false)
	if size := len(out) - len(dst); err == nil && size > MaxMessage {
		err = tooLong(size)
	}
	if err != nil {
		return dst, fmt.Errorf("wire: cannot send %T: %w", m, err)
	}
	e.s.remember(m)
	return out, nil
}

// Decoder reads what one Encoder wrote. The zero value is ready.
type Decoder struct{ s stream }

// Decode returns the message in data, with which it shares no memory. An error
// changes nothing. It does not check which way a message may travel.
func (d *Decoder) Decode(data []byte) (Message, error) {
	if len(data) == 0 {
		return nil, errors.New("wire: an empty message")
	}
	if len(data) > MaxMessage {
		return nil, fmt.Errorf("wire: a bad message: %w", tooLong(len(data)))
	}
	if int(data[0]) >= len(blanks) || blanks[data[0]] == nil {
		return nil, fmt.Errorf("wire: there is no message of kind %d", data[0])
	}
	m := blanks[data[0]]()
	rest, err := d.s.run(m, data[1:], true)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("%d bytes are left over", len(rest))
	}
	if err != nil {
		return nil, fmt.Errorf("wire: a bad %T: %w", m, err)
	}
	d.s.remember(m)
	return m, nil
}

func tooLong(size int) error {
	return fmt.Errorf("it is %d bytes long, and the limit is %d", size, MaxMessage)
}
