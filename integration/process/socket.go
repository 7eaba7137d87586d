//go:build !wasip1

package process

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
)

// socket is a link to a program that listens on a WebSocket.
type socket struct {
	life     context.Context
	kill     context.CancelFunc
	conn     *websocket.Conn
	messages chan []byte // closed when the connection has ended
	ended    error       // readable after that
}

func dial(life context.Context, url string) (link, error) {
	conn, _, err := websocket.Dial(life, url, nil)
	if err != nil {
		return nil, fmt.Errorf("it cannot be reached (%w): start the program, and check the URL", err)
	}
	conn.SetReadLimit(MaxMessageBytes)
	s := &socket{conn: conn, messages: make(chan []byte)}
	s.life, s.kill = context.WithCancel(life)
	go s.listen()
	return s, nil
}

// listen reads between windows too, since that is what answers the peer's pings.
func (s *socket) listen() {
	defer close(s.messages)
	defer s.conn.CloseNow() //nolint:errcheck // it may be closed already
	for s.ended == nil {
		var message []byte
		if _, message, s.ended = s.conn.Read(s.life); s.ended == nil {
			select {
			case s.messages <- message:
			case <-s.life.Done():
				s.ended = s.life.Err()
			}
		}
	}
}

func (s *socket) send(message []byte) { _ = s.conn.Write(s.life, websocket.MessageText, message) }

func (s *socket) receive() ([]byte, error) {
	switch message, ok := <-s.messages; {
	case ok:
		return message, nil
	case errors.Is(s.ended, websocket.ErrMessageTooBig):
		return nil, errLong
	}
	return nil, fmt.Errorf("its connection ended before its window did (%w)", s.ended)
}

func (s *socket) end() {
	if s.life.Err() == nil {
		defer time.AfterFunc(patience, s.kill).Stop()
		_ = s.conn.Close(websocket.StatusNormalClosure, "the simulation has closed")
	}
	s.kill()
	for listening := true; listening; {
		_, listening = <-s.messages
	}
}
