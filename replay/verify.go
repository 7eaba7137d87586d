package replay

import (
	"context"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/sim"
)

// ErrCutOff is what Verify says of a file that is sound as far as it goes, but has no end.
var ErrCutOff = errors.New("the replay is cut off: Close its recorder, and copy the whole file")

// Verify plays a file from its first tick to its last, as a Player does. The error is
// nil only if every hash is the recorded one and the file is whole. It wraps a
// *Mismatch, or else ErrCutOff once the ticks that are there have matched. The Info
// is set whenever the file could be opened.
func Verify(ctx context.Context, path string, config sim.Config) (Info, error) {
	r, err := Open(path)
	if err != nil {
		return Info{}, err
	}
	defer func() { _ = r.Close() }() // it was only read
	player, err := NewPlayer(r, config)
	if err == nil {
		err = errors.Join(player.FastForward(ctx, r.Last, nil), player.Close())
	}
	if err == nil && r.CutOff {
		err = fmt.Errorf("ticks %d to %d match, but %w", r.Start.Tick, r.Last, ErrCutOff)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return r.Info, err
}
