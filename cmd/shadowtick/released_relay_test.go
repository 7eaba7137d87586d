package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"

	"github.com/shadowtick/shadowtick/internal/frozen"
)

func succeeded[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v\n%s", err, frozen.Advice)
		}
		return value
	}
}

// These clients use none of our code, so that both ends cannot change together.
func TestReleasedClientsReachTheRelay(t *testing.T) {
	relay := startRelay(t)
	frozen.JSON(t, "v1/made/relay.json", succeeded(json.Marshal(relay))(t), "address", "pin", "ws", "wss", "quic")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	// A packet with the message List, and the run of pieces that is the answer: no rooms.
	list, rooms := []byte("\x41\x01\x00\x00\x05\x03\x01\x00"), []byte("\x00\x05\x04\x00\x00")

	t.Run("WebSocket", func(t *testing.T) {
		conn, _, err := websocket.Dial(ctx, "ws://"+relay.Address, nil) //nolint:bodyclose // Dial does
		defer succeeded(conn, err)(t).CloseNow()                        //nolint:errcheck // the test is over
		succeeded(0, conn.Write(ctx, websocket.MessageBinary, list))(t)
		for {
			kind, packet, err := conn.Read(ctx)
			if succeeded(kind, err)(t) == websocket.MessageBinary && bytes.HasSuffix(packet, rooms) {
				return
			}
		}
	})
	t.Run("QUIC", func(t *testing.T) {
		pinned := &tls.Config{NextProtos: []string{"shadowtick"}, InsecureSkipVerify: true, VerifyConnection: func(s tls.ConnectionState) error {
			if pin := fmt.Sprintf("%x", sha256.Sum256(s.PeerCertificates[0].Raw)); relay.QUIC != "quic://"+relay.Address+"#pin="+pin {
				return fmt.Errorf("%s does not have the pin %s", relay.QUIC, pin)
			}
			return nil
		}}
		conn := succeeded(quic.DialAddr(ctx, relay.Address, pinned, &quic.Config{EnableDatagrams: true}))(t)
		defer conn.CloseWithError(0, "") //nolint:errcheck // the test is over
		for packet := []byte(nil); !bytes.HasSuffix(packet, rooms); packet = succeeded(conn.ReceiveDatagram(ctx))(t) {
			succeeded(0, conn.SendDatagram(list))(t) // again after each keep-alive, in case it was lost
		}
	})
	t.Run("HTTP", func(t *testing.T) {
		var facts []string
		for _, path := range []string{"/healthz", "/metrics"} {
			reply, err := http.Get("http://" + relay.Address + path)
			if err != nil {
				t.Fatal(err)
			}
			defer reply.Body.Close() //nolint:errcheck // it was only read
			facts = append(facts, path+" gives "+reply.Status)
			for _, line := range frozen.Lines(succeeded(io.ReadAll(reply.Body))(t)) {
				if strings.HasPrefix(line, "# TYPE shadowtick_") {
					facts = append(facts, line)
				} else if strings.HasPrefix(line, "shadowtick_") {
					facts = append(facts, line[:strings.LastIndex(line, " ")])
				}
			}
		}
		frozen.Facts(t, "v1/made/metrics.txt", facts)
	})
	t.Run("join", func(t *testing.T) {
		releasedOutput(t, "join.json", exitOK, "", "join "+relay.WS+" --room r --players 1 --agents 2 --seed 6 --ticks 12 --json")
	})
}
