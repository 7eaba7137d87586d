package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
)

// file is a save or a replay, and never both.
type file struct {
	path   string
	save   *save.File
	replay *replay.Replay
	exec   execFlag // for playing the replay
}

// kindOf returns "" for anything but a save or a replay. It leaves a pipe unread.
func kindOf(path string) archive.Kind {
	if about, err := os.Stat(path); err != nil || !about.Mode().IsRegular() {
		return ""
	}
	in, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer in.Close() //nolint:errcheck // it was only read
	start := make([]byte, archive.HeaderSize)
	n, _ := io.ReadFull(in, start)
	return archive.KindOf(start[:n])
}

func openFile(env *environment, path string) (f file, err error) {
	kind := kindOf(path)
	if kind == archive.Replay {
		return openReplay(env, path)
	}
	f.path = path
	f.save, err = save.ReadFile(path)
	if _, unreadable := errors.AsType[*os.PathError](err); err != nil && kind == "" && !unreadable && !errors.Is(err, archive.ErrCut) {
		err = fmt.Errorf("%s: this is not a Shadowtick save or replay: make one with \"run --save\" or \"run --record\"", path)
	}
	return f, err
}

func openReplay(env *environment, path string) (file, error) {
	r, err := replay.Open(path)
	if err == nil && r.CutOff {
		fmt.Fprintf(env.stderr, "warning: %s is cut off, and ends at tick %d\n", path, r.Last)
	}
	return file{path: path, replay: r}, err
}

func (f file) close() {
	if f.replay != nil {
		_ = f.replay.Close() // it was only read
	}
}

// named puts the path before an error.
func (f file) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.path, err)
}

// play returns a player of the game that the replay says it is of.
func (f file) play(env *environment, flags simFlags) (*replay.Player, error) {
	g, err := gameOf(f.replay.Start)
	if g.config.Follower = true; err == nil {
		err = f.exec.permit(&g)
	}
	if err != nil {
		return nil, err
	}
	if flags, err = flags.following(f.replay.Start); err != nil {
		return nil, err
	}
	if g.config, err = flags.apply(env, g.config); err != nil {
		return nil, err
	}
	return replay.NewPlayer(f.replay, g.config)
}

// stateAt returns a replay's keyframe, or else simulates up to the tick.
func (f file) stateAt(env *environment, tick cadence.Tick) (state *save.File, err error) {
	r := f.replay
	if tick < r.Start.Tick || tick > r.Last {
		return nil, fmt.Errorf("tick %d is not in the replay, which holds ticks %d to %d", tick, r.Start.Tick, r.Last)
	}
	state, lacking := r.Keyframe(tick)
	if lacking == nil {
		return state, nil
	}
	player, err := f.play(env, simFlags{})
	if err != nil {
		return nil, fmt.Errorf("%w, and %w", err, lacking)
	}
	defer closeSim(player.Sim(), &err)
	if err := player.Seek(env.ctx, tick, reporter(env, tick)); err != nil {
		return nil, playFailure(err)
	}
	if state, err = player.Sim().Save(); err == nil {
		state.Meta = r.Start.Meta
	}
	return state, err
}
