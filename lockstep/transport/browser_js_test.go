package transport

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

func server(t *testing.T) string {
	if os.Getenv("SERVER") == "" {
		t.Skip("TestTheBrowserDiallerUnderNode provides the server")
	}
	return os.Getenv("SERVER")
}

// order dials the server, and sends it one packet.
func order(t *testing.T, text string) Conn {
	conn, err := Dial(t.Context(), server(t))
	if err == nil {
		err = conn.Send([]byte(text))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func TestBrowserPacketsComeBackInOrder(t *testing.T) {
	conn := order(t, "\x01")
	for size := 2; size <= MaxPacket; size++ {
		if err := conn.Send(bytes.Repeat([]byte{byte(size)}, size)); err != nil {
			t.Fatal(err)
		}
	}
	for size := 1; size <= MaxPacket; size++ {
		if got, err := conn.Receive(t.Context()); err != nil || !bytes.Equal(got, bytes.Repeat([]byte{byte(size)}, size)) {
			t.Fatalf("packet %d: %x and %v", size, got, err)
		}
	}
	brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := conn.Receive(brief); !errors.Is(err, context.DeadlineExceeded) || conn.Send([]byte{1}) != nil {
		t.Errorf("a Receive that was given up gave %v, or ended the connection", err)
	}
	if err := conn.Close(); err != nil || !errors.Is(conn.Send([]byte{1}), ErrClosed) {
		t.Errorf("Close gave %v, or left the connection open", err)
	}
}

func TestBrowserHearsTheLastPacketBeforeAClose(t *testing.T) {
	conn := order(t, "hang up")
	last, _ := conn.Receive(t.Context())
	if _, err := conn.Receive(t.Context()); string(last) != "bye" || !errors.Is(err, ErrClosed) {
		t.Errorf("got %q and then %v", last, err)
	}
}

func TestBrowserSendsAreBounded(t *testing.T) {
	conn := order(t, "stop reading")
	var err error
	for i := 0; i < 64<<10 && err == nil; i++ {
		err = conn.Send(make([]byte, MaxPacket))
	}
	if !errors.Is(err, ErrStalled) {
		t.Errorf("got %v", err)
	}
}

func TestBrowserDialsFailWithAReason(t *testing.T) {
	host := strings.TrimPrefix(server(t), "ws://")
	for address, want := range map[string]string{
		"quic://" + host: "no QUIC",
		"wss://" + host:  "the certificate", // the server has no TLS
		Pinned("wss://"+host, strings.Repeat("0", 64)): "cannot pin",
	} {
		if _, err := Dial(t.Context(), address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", address, err)
		}
	}
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Dial(over, server(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("a dial that was given up gave %v", err)
	}
}
