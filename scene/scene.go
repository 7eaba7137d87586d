// Package scene builds simulations from JSON files.
//
// [Load] reads a file of bodies and settings, and [Scene.Config] gives what
// sim.New needs. With a [Registry], the file can also set the game's attributes,
// start its ticklites, name its tables and choose its systems. The programs that a
// file names run only after [Scene.AllowExec]. docs/scenes.md has the format.
//
// Every mistake is found on loading, and reported with its file, line, field and
// remedy.
package scene

import (
	"errors"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Scene is a checked scene file. It is immutable, so goroutines may share it.
type Scene struct {
	source   []byte
	config   sim.Config
	entities int
	actions  []action
	systems  []system
	allowed  bool   // to run programs
	folder   string // where they run
}

// An action is one write of setup. ids holds the scene's entities in file order.
type action func(w *ticklite.Writer, ids []entity.ID)

// Load reads and parses a file, and the table files that it names. The registry
// may be nil.
func Load(path string, registry Registry) (*Scene, error) {
	data, err := jsonfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, registry, beside(path))
}

// Parse checks a scene. The name is for messages, and the registry may be nil.
// The error has a line for each problem, up to 20. Parse opens no file, so the
// scene must hold its tables' rows itself.
func Parse(name string, data []byte, registry Registry) (*Scene, error) {
	return parse(name, data, registry, nowhere)
}

func parse(name string, data []byte, registry Registry, open opener) (*Scene, error) {
	if err := registry.check(); err != nil {
		return nil, err
	}
	root, err := jsonfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	s, err := read(root, registry, open)
	if err := errors.Join(root.Err(), err); err != nil {
		return nil, err
	}
	if s.source == nil {
		s.source = slices.Clone(data)
	}
	return s, nil
}

// Source returns bytes from which Parse makes the same scene, with no other file.
// They are the file's own, unless it has tables: then their rows are written in.
func (s *Scene) Source() []byte { return slices.Clone(s.source) }

// Config returns a config for sim.New, which the caller may change. It holds
// every definition of the registry, and the systems that the file lists. A
// program serves one simulation at a time, so call it once for each.
func (s *Scene) Config() sim.Config {
	config := s.config
	config.Definitions, config.Setup = slices.Clone(config.Definitions), s.setup
	for _, listed := range s.systems {
		config.Systems = append(config.Systems, s.build(listed))
	}
	return config
}

func (s *Scene) setup(w *ticklite.Writer) {
	ids := make([]entity.ID, s.entities)
	for i := range ids {
		ids[i] = w.Spawn()
	}
	for _, do := range s.actions {
		do(w, ids)
	}
}
