package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
)

// outputs are the files that a command reads and writes. Each is nil if there is none.
type outputs struct{ Scene, Load, Save, Record *string }

// check refuses, before the run, what would lose a file or fail at its end.
// A save may replace the one that was loaded, as it does so atomically.
func (c outputs) check() error {
	for _, pair := range []struct {
		output, other *string
		flag, what    string
	}{
		{c.Save, c.Scene, "save", "the scene"},
		{c.Record, c.Scene, "record", "the scene"},
		{c.Record, c.Load, "record", "the save to load"},
		{c.Record, c.Save, "record", "the file of --save"},
	} {
		switch {
		case pair.output == nil:
		case *pair.output == "":
			return fmt.Errorf("--%s is empty: name a file", pair.flag)
		case pair.other != nil && sameFile(*pair.output, *pair.other):
			return fmt.Errorf("--%s %s would overwrite %s: name another file", pair.flag, *pair.output, pair.what)
		}
	}
	return writable("save", c.Save)
}

func writable(flag string, path *string) error {
	if path == nil {
		return nil
	}
	trial := errors.New("only a trial")
	if err := archive.Replace(*path, func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	return nil
}

// sameFile sees through links, and takes files that do not exist yet.
func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(x, y)
	}
	if filepath.Dir(a) == a || filepath.Dir(b) == b {
		return false
	}
	return filepath.Base(a) == filepath.Base(b) && sameFile(filepath.Dir(a), filepath.Dir(b))
}

// record starts the recording of --record, if there is one.
func (c outputs) record(s *sim.Sim, options replay.Options) (finish func() error, err error) {
	if c.Record == nil {
		return func() error { return nil }, nil
	}
	recorder, err := replay.Create(*c.Record, s, options)
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		return nil, fmt.Errorf("--record: cannot write %s: %w; name a file in a folder that exists and is writable", *c.Record, failed.Err)
	}
	if err != nil {
		return nil, err
	}
	return func() error {
		if err := recorder.Close(); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
		return nil
	}, nil
}

// save writes the file of --save, if there is one.
func (c outputs) save(s *sim.Sim, meta map[string]string) error {
	if c.Save == nil {
		return nil
	}
	state, err := s.Save()
	if err == nil {
		state.Meta = meta
		err = state.WriteFile(*c.Save)
	}
	if err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	return nil
}
