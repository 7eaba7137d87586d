package relay

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"

	"github.com/shadowtick/shadowtick/internal/wire"
)

// DefaultStrangers is the default of Config.Strangers.
const DefaultStrangers = 512

// Config describes a server. The zero value is a good one.
type Config struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	// Token, if set, is the only one with which a room may be made or entered, and
	// no rooms are listed. Otherwise each room has that of the peer that made it.
	Token string
	// Strangers bounds the connections that have not yet said hello, and separately
	// those that are still speaking HTTP. Each lasts for Limits.Timeout at most.
	Strangers int
	Limits    Limits
	// Logger is told why each connection ended. The default logs nothing.
	Logger *slog.Logger
}

// Limits bounds what a server holds and how long it waits. A zero field takes the
// default that its comment gives.
type Limits struct {
	Connections int // open at once; 8,192
	Rooms       int // 1,024
	Seats       int // of a room, at most 64; 16
	Spectators  int // of a room; 32
	LogBytes    int // of a room's log, past which the peer that caused it is removed; 16 MiB
	SaveBytes   int // of the saves passing through a room, at most 256 MiB; 64 MiB

	// What one connection may send in a second. It may save up four seconds' worth.
	// Saves that were asked for do not count.
	Packets  int // 4,000
	Bytes    int // 1 MiB
	Requests int // for a list, a pause, a delay or a save; 10

	// Timeout is how long a connection may be silent, hold up its room, leave its
	// packets unread or go without saying hello; 5 s.
	Timeout time.Duration
	// JoinTimeout is how long a peer may take to get a save and catch up, and how
	// long a lost seat is kept from newcomers; 60 s.
	JoinTimeout time.Duration
	// LobbyTimeout is how long a peer may take to be ready, or wait for the start; 10 min.
	LobbyTimeout time.Duration
}

func (c *Config) complete() error {
	switch {
	case len(c.Token) > wire.MaxToken:
		return fmt.Errorf("the token has %d bytes: use up to %d", len(c.Token), wire.MaxToken)
	case c.Strangers < 0:
		return fmt.Errorf("the limit Strangers is %d: use a positive count, or 0 for %d", c.Strangers, DefaultStrangers)
	}
	c.Strangers = cmp.Or(c.Strangers, DefaultStrangers)
	c.Limits.Timeout = cmp.Or(c.Limits.Timeout, 5*time.Second)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	return nil
}
