//go:build !js

package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// alpn names the protocol in QUIC's handshake.
	alpn = "shadowtick"
	// lastDatagrams is the time that datagrams get to leave, since closing discards quic-go's queue.
	lastDatagrams = 20 * time.Millisecond
	// quicIdle is how long a connection outlives an end that has vanished.
	quicIdle = 30 * time.Second
)

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:       true,
		MaxIncomingStreams:    -1,
		MaxIncomingUniStreams: -1,
		MaxIdleTimeout:        quicIdle,
		KeepAlivePeriod:       quicIdle / 3,
		// Every path that QUIC runs on carries this, and it holds MaxPacket.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,
	}
}

// QUIC is a [Listener] on a UDP port. Its connections are unreliable.
type QUIC struct{ listener *quic.Listener }

// ListenQUIC listens on HOST:PORT with the certificates of config. The port is
// freed shortly after the listener and all of its connections are closed.
func ListenQUIC(address string, config *tls.Config) (*QUIC, error) {
	if config == nil || len(config.Certificates) == 0 && config.GetCertificate == nil {
		return nil, errors.New("transport: QUIC needs a certificate; SelfSigned makes one")
	}
	config = config.Clone()
	config.NextProtos = []string{alpn}
	listener, err := quic.ListenAddr(address, config, quicConfig())
	if err != nil {
		return nil, fmt.Errorf("transport: %w", err)
	}
	return &QUIC{listener}, nil
}

// Addr returns the address that is listened on.
func (q *QUIC) Addr() net.Addr { return q.listener.Addr() }

// Accept implements [Listener].
func (q *QUIC) Accept(ctx context.Context) (Conn, error) {
	for {
		conn, err := q.listener.Accept(ctx)
		if errors.Is(err, quic.ErrServerClosed) {
			return nil, ErrClosed
		} else if err != nil {
			return nil, err
		}
		if opened, err := openDatagrams(conn); err == nil {
			return opened, nil
		}
	}
}

// Close implements [Listener].
func (q *QUIC) Close() error {
	err := q.listener.Close()
	for { // those that were never accepted would keep the port open
		conn, drained := q.listener.Accept(context.Background())
		if drained != nil {
			return err
		}
		datagrams{conn}.abort()
	}
}

func dialQUIC(ctx context.Context, u *url.URL, pin []byte) (Conn, error) {
	// quic-go's own look-up ignores the context, and leaks a socket if it fails.
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", u.Port())
	if err != nil {
		return nil, err
	}
	hosts, err := net.DefaultResolver.LookupIPAddr(ctx, u.Hostname())
	if err != nil {
		return nil, err
	}
	host := hosts[max(0, slices.IndexFunc(hosts, func(a net.IPAddr) bool { return a.IP.To4() != nil }))]
	address := net.UDPAddr{IP: host.IP, Port: port, Zone: host.Zone}
	config := clientTLS(u.Hostname(), pin)
	config.NextProtos = []string{alpn}
	conn, err := quic.DialAddr(ctx, address.String(), config, quicConfig())
	if err != nil {
		return nil, advise(err)
	}
	return openDatagrams(conn)
}

func openDatagrams(conn *quic.Conn) (Conn, error) {
	if !conn.ConnectionState().SupportsDatagrams.Remote {
		datagrams{conn}.abort()
		return nil, errors.New("the other end does not take QUIC datagrams")
	}
	return newPump(datagrams{conn}, false), nil
}

type datagrams struct{ conn *quic.Conn }

func (d datagrams) read() ([]byte, error) {
	packet, err := d.conn.ReceiveDatagram(context.Background())
	return packet, closedBy(err)
}

func (d datagrams) write(packet []byte) error { return closedBy(d.conn.SendDatagram(packet)) }

func (d datagrams) finish() {
	select {
	case <-time.After(lastDatagrams):
		d.abort()
	case <-d.conn.Context().Done():
	}
}

func (d datagrams) abort() { _ = d.conn.CloseWithError(0, "") }
