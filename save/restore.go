package save

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/state"
)

// restore commits each of the file's states to a world
// that has none yet, calling finish before each commit. It returns how the
// world's rules differ from the file's.
func (f *File) restore(w *state.World, renames map[string]string, finish func(tick cadence.Tick, last bool) error) ([]string, error) {
	m, err := f.migrate(w, renames)
	if err != nil {
		return nil, err
	}
	w.Seed, w.Origin = f.Seed, f.origin
	if len(m.changes) > 0 {
		w.Origin = f.First()
	}
	w.Store.Begin(f.First())
	for i, s := range f.steps {
		tick := f.First() + cadence.Tick(i)
		for _, c := range s.changes {
			if err := m.routes[c.column].deliver(c); err != nil {
				return nil, err
			}
		}
		if err := w.CheckLoaded(); err != nil {
			return nil, archive.Damaged("%w", err)
		}
		if err := finish(tick, tick == f.Tick); err != nil {
			return nil, archive.Damaged("%w", err)
		}
		if hash := w.Store.Commit().Hash; hash != s.hash && !m.reshapes {
			return nil, archive.Damaged("the state of tick %d has hash %016x, not the %016x that it was saved with", tick, hash, s.hash)
		}
	}
	return m.changes, nil
}

func (r *route) deliver(c change) (err error) {
	if r.to == nil {
		return nil
	}
	r.to.SetLen(c.length)
	for _, p := range c.pages {
		data := p.rows
		if r.conversion != nil {
			rows, _ := splitRows(r.from, data)
			if data, err = r.convert(rows); err != nil {
				return err
			}
		}
		if err := r.to.Import(p.index, data); err != nil {
			return archive.Damaged("%s: %w", r.from.Name, err)
		}
	}
	return nil
}

func (r *route) convert(rows [][]byte) (data []byte, err error) {
	for _, row := range rows {
		if data, err = r.conversion.Append(data, row); err != nil {
			return nil, fmt.Errorf("cannot load the save: %w", r.reword(err))
		}
	}
	return data, nil
}
