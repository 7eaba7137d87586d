// Towers is a tower defence for two scripted players, and an example of a whole
// game on Shadowtick. Start reading at game.go.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/shadowtick/shadowtick/cadence"
)

var errUsage = errors.New(`usage:
  towers play [-until TICK] [-load FILE] [-save FILE] [-record FILE]
  towers verify FILE
  towers peers [-until TICK]`)

func main() {
	if err := run(context.Background(), os.Stdout, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	game, err := newGame()
	if err != nil {
		return err
	}
	flags := flag.NewFlagSet(args[0], flag.ContinueOnError)
	switch args[0] {
	case "play":
		var f files
		until := flags.Int64("until", 600, "the last `tick`")
		flags.StringVar(&f.load, "load", "", "start from this save")
		flags.StringVar(&f.save, "save", "", "save the last tick here")
		flags.StringVar(&f.record, "record", "", "write a replay here")
		if flags.Parse(args[1:]) != nil || flags.NArg() > 0 {
			return errUsage
		}
		return play(ctx, out, game, cadence.Tick(*until), f)
	case "verify":
		if len(args) != 2 {
			return errUsage
		}
		return verify(ctx, out, game, args[1])
	case "peers":
		until := flags.Int64("until", 150, "the last `tick`")
		// To a session, a last tick of 0 means no end.
		if flags.Parse(args[1:]) != nil || flags.NArg() > 0 || *until < 1 {
			return errUsage
		}
		hashes, err := playPeers(ctx, out, game, cadence.Tick(*until))
		if err == nil {
			fmt.Fprintf(out, "the peers' hashes: %016x\n", hashes)
		}
		return err
	}
	return errUsage
}
