package online

import (
	"context"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// maxUnread bounds the packets that wait for a pump, and so those that one pump takes.
const maxUnread = 1024

// end is a session or a listing.
type end interface {
	Receive(packet []byte, now time.Duration) error
	Packet(buffer []byte, now time.Duration) []byte
}

// line reads a connection on a goroutine, so that a pump need not wait.
type line struct {
	conn    transport.Conn
	stop    context.CancelFunc
	packets chan []byte   // closed after readErr is set
	arrived chan struct{} // holds a token after a change in packets
	readErr error
	reader  sync.WaitGroup

	err    error // why it ended, once every packet before that is delivered
	buffer [lockstep.MaxPacket]byte
}

func open(conn transport.Conn) *line {
	ctx, stop := context.WithCancel(context.Background())
	l := &line{conn: conn, stop: stop, packets: make(chan []byte, maxUnread), arrived: make(chan struct{}, 1)}
	l.reader.Go(func() { l.read(ctx) })
	return l
}

func (l *line) read(ctx context.Context) {
	defer l.signal()
	defer close(l.packets)
	for {
		packet, err := l.conn.Receive(ctx)
		if err != nil {
			l.readErr = err
			return
		}
		select {
		case l.packets <- packet:
			l.signal()
		case <-ctx.Done():
			return
		}
	}
}

func (l *line) signal() {
	select {
	case l.arrived <- struct{}{}:
	default:
	}
}

func (l *line) deliver(to end, now time.Duration) {
	for range maxUnread {
		select {
		case packet, ok := <-l.packets:
			if !ok {
				l.err = l.readErr
				return
			}
			_ = to.Receive(packet, now) // a bad packet counts as a lost one
		default:
			return
		}
	}
	l.signal()
}

// flush leaves a failure for the reader to find, since the relay's last packets may
// say why it hung up.
func (l *line) flush(from end, now time.Duration) {
	for packet := from.Packet(l.buffer[:0], now); packet != nil; packet = from.Packet(l.buffer[:0], now) {
		if l.conn.Send(packet) != nil {
			return
		}
	}
}

// await returns when there may be something to deliver, or at the alarm.
func (l *line) await(ctx context.Context, alarm <-chan time.Time) {
	select {
	case <-l.arrived:
	case <-alarm:
	case <-ctx.Done():
	}
}

func (l *line) close() {
	l.stop()
	_ = l.conn.Close() // there is nothing more to do with it
	l.reader.Wait()
}
