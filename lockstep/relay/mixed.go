//go:build !js

package relay

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"sync"
)

const (
	// tlsHandshake is the first byte from a TLS client, and begins no HTTP request.
	tlsHandshake = 0x16

	needsTLS = "HTTP/1.0 400 Bad Request\r\n\r\nThis relay needs TLS: use wss://, quic:// or https://.\n"
)

// mixedListener serves TLS on a port, and perhaps plain text too.
type mixedListener struct {
	net.Listener
	secure *tls.Config
	plain  bool
}

func (l mixedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &mixedConn{Conn: conn, stream: sync.OnceValues(func() (net.Conn, error) { return l.choose(conn) })}, nil
}

func (l mixedListener) choose(conn net.Conn) (net.Conn, error) {
	peeked := peekedConn{conn, bufio.NewReaderSize(conn, 1<<10)}
	switch first, err := peeked.reader.Peek(1); {
	case err != nil:
		return nil, err
	case first[0] == tlsHandshake:
		return tls.Server(peeked, l.secure), nil
	case l.plain:
		return peeked, nil
	}
	_, _ = io.WriteString(conn, needsTLS) // it is closed either way
	return nil, io.EOF
}

// mixedConn chooses on its first use, so that Accept never waits for a client. Its
// Close is that of TCP, which never waits either.
type mixedConn struct {
	net.Conn
	stream func() (net.Conn, error)
}

func (c *mixedConn) Read(b []byte) (int, error) {
	stream, err := c.stream()
	if err != nil {
		return 0, err
	}
	return stream.Read(b)
}

func (c *mixedConn) Write(b []byte) (int, error) {
	stream, err := c.stream()
	if err != nil {
		return 0, err
	}
	return stream.Write(b)
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(b []byte) (int, error) { return c.reader.Read(b) }
