package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/scene/arena"
)

type joinCmd struct {
	URL       string        `arg:"" help:"The relay: ws://, wss:// or quic://, ending in #pin=HEX if it is self-signed."`
	Scene     *string       `arg:"" optional:"" help:"Scene file. Without one, the built-in arena."`
	Room      string        `required:"" placeholder:"R" help:"The room, which the first peer to name it makes."`
	Players   *int          `placeholder:"N" help:"Players that a new room waits for (default 2)."`
	Seats     int           `placeholder:"N" help:"The most players at once in a new room (default: --players)."`
	Delay     int           `default:"3" placeholder:"N" help:"Input delay of a new room, in ticks (default ${default})."`
	Depth     int           `placeholder:"N" help:"Ticks that a new room's peers may predict (default 0: strict lockstep)."`
	Token     string        `env:"SHADOWTICK_TOKEN" placeholder:"TEXT" help:"The token of the room, or of the relay."`
	Spectate  bool          `help:"Watch, and take no seat."`
	Ticket    *string       `placeholder:"FILE" help:"Keep the seat's secret here, so that the same command takes that seat again after a crash."`
	Reconnect time.Duration `default:"30s" placeholder:"30s" help:"How long to keep dialling after a dropped connection (default ${default})."`
	Ticks     int64         `default:"600" placeholder:"N" help:"The tick to end on (default ${default})."`
	Sim       simFlags      `embed:""`
	Exec      execFlag      `embed:""`
	Agents    *int          `placeholder:"N" help:"Agents in the arena (default 200)."`
	Save      *string       `placeholder:"FILE" help:"Save the last confirmed state."`
	Record    *string       `placeholder:"FILE" help:"Record a replay of the confirmed ticks."`
	Realtime  bool          `help:"Always on, with or without this flag: a room keeps its tick rate."`
	Systems   bool          `help:"Also print each system's think time and slack."`
	Bodies    bool          `help:"Also print every body, in id order."`
	JSON      bool          `help:"Print the result as one JSON object."`
}

// Run saves, and prints, the last confirmed tick even if it stopped early.
func (c *joinCmd) Run(env *environment) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	g, err := c.game()
	if err == nil {
		err = c.Exec.permit(&g)
	}
	if err != nil {
		return err
	}
	config, err := c.config(env, g)
	if err != nil {
		return err
	}
	client, err := online.Dial(env.ctx, c.URL, config, online.Options{Patience: cmp.Or(c.Reconnect, -1)})
	if err != nil {
		return err
	}
	p := &peer{joinCmd: c, env: env, game: g, asked: config, client: client}
	return p.play()
}

func (c *joinCmd) checkFlags() error {
	err := cmp.Or(flagUpTo("delay", c.Delay, lockstep.MaxDelay), flagUpTo("depth", c.Depth, lockstep.MaxDepth),
		flagUpTo("seats", c.Seats, lockstep.MaxSeats), flagUpTo("reconnect", c.Reconnect, maxWait))
	switch {
	case err != nil:
		return err
	case c.Ticks < 1 || c.Ticks > maxTicks:
		return fmt.Errorf("--ticks %d is out of range: use 1 to %d", c.Ticks, int64(maxTicks))
	case c.Players != nil && (*c.Players < 1 || *c.Players > lockstep.MaxSeats):
		return fmt.Errorf("--players %d is out of range: use 1 to %d", *c.Players, lockstep.MaxSeats)
	case c.Agents != nil && c.Scene != nil:
		return errors.New("--agents is for the built-in arena: leave out the flag or the scene")
	case c.Agents != nil && *c.Agents < 1:
		return fmt.Errorf("--agents %d is too few: use a positive count", *c.Agents)
	case c.Spectate && c.Ticket != nil:
		return errors.New("--ticket is for a seat: leave out it or --spectate")
	}
	for _, other := range []*string{c.Scene, c.Save, c.Record} {
		if c.Ticket != nil && other != nil && sameFile(*c.Ticket, *other) {
			return fmt.Errorf("--ticket %s is a file with another use: name one of its own", *c.Ticket)
		}
	}
	// A recording begins only when the room does, by when a failure would spoil the game.
	return cmp.Or(c.outputs().check(), writable("record", c.Record), writable("ticket", c.Ticket))
}

func (c *joinCmd) outputs() outputs { return outputs{Scene: c.Scene, Save: c.Save, Record: c.Record} }

func (c *joinCmd) game() (game, error) {
	switch {
	case c.Scene != nil:
		return loadGame(*c.Scene)
	case c.Agents != nil:
		return arenaGame(*c.Agents)
	}
	return arenaGame(arena.DefaultAgents)
}

func (c *joinCmd) config(env *environment, g game) (config lockstep.Config, err error) {
	config = lockstep.Config{
		Room: c.Room, Token: c.Token, Seats: c.Seats, Delay: cmp.Or(c.Delay, lockstep.NoDelay), Depth: c.Depth,
		Spectate: c.Spectate, LastTick: cadence.Tick(c.Ticks), Meta: []byte(roomMeta(g)), Lobby: true,
	}
	if c.Players != nil {
		config.Players = *c.Players
	}
	if c.Ticket != nil {
		if config.Ticket, err = readTicket(*c.Ticket); err != nil {
			return config, err
		}
	}
	config.Game, err = c.Sim.apply(env, g.config)
	return config, err
}

// roomMetaPrefix marks the Meta of a room that this command made.
const roomMetaPrefix = "shadowtick: "

// roomMeta names a game's start, which its rules leave out.
func roomMeta(g game) string {
	if g.scene == nil {
		return roomMetaPrefix + "an arena of " + g.meta[metaArena] + " agents"
	}
	sum := sha256.Sum256([]byte(strings.ReplaceAll(g.meta[metaScene], "\r", "")))
	return fmt.Sprintf("%sthe scene whose SHA-256 begins %x", roomMetaPrefix, sum[:8])
}
