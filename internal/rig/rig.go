// Package rig sets up simulations for this module's tests.
package rig

import (
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// New builds a simulation that logs nothing and is closed when the test ends.
func New(t testing.TB, config sim.Config) *sim.Sim {
	t.Helper()
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	s, err := sim.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Steps takes n steps with the same inputs, and returns the hash after each.
func Steps(t testing.TB, s *sim.Sim, n int, inputs ...ticklite.Input) []uint64 {
	t.Helper()
	hashes := make([]uint64, n)
	for i := range hashes {
		if err := s.StepWait(t.Context(), inputs...); err != nil {
			t.Fatal(err)
		}
		hashes[i] = s.Hash()
	}
	return hashes
}

// Pin returns a view of the current state that is released when the test ends.
func Pin(t testing.TB, s *sim.Sim) *shadow.View {
	t.Helper()
	v, err := s.Pin()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(v.Release)
	return v
}

// Mentions fails the test unless there is an error and it holds every phrase.
func Mentions(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one that mentions %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("error %q does not mention %q", err, phrase)
		}
	}
}

// Panic returns the error that f panics with, or nil.
func Panic(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

// Script is a ticklite made of a test's closures. Any may be nil.
type Script struct {
	Calculate func(v *ticklite.View)
	Apply     func(w *ticklite.Writer)
	Expire    func(w *ticklite.Writer, why ticklite.Ending)
}

// Scripted is the plain data that stands for a Script.
type Scripted struct{ key uint64 }

// Scripts is a kind of scripted ticklite with no options.
var Scripts = ticklite.Define[Scripted]("script")

// A closure cannot be state, so a ticklite holds a key to one.
//
//shadowtick:allow a script never changes once it has a key
var (
	scripts sync.Map
	lastKey atomic.Uint64
)

// Value returns the ticklite to add. Each call gives other bits, so simulations
// whose hashes are compared must share one result.
func (s Script) Value() Scripted {
	key := lastKey.Add(1)
	scripts.Store(key, &s)
	return Scripted{key}
}

// With returns config with the script added at the end of its setup.
func (s Script) With(config sim.Config) sim.Config {
	value, setup := s.Value(), config.Setup
	config.Definitions = append([]sim.Definition{Scripts}, config.Definitions...)
	config.Setup = func(w *ticklite.Writer) {
		if setup != nil {
			setup(w)
		}
		Scripts.Add(w, value)
	}
	return config
}

func (s *Scripted) script() *Script {
	script, _ := scripts.Load(s.key)
	return script.(*Script)
}

// Calculate implements ticklite.Ticklite.
func (s *Scripted) Calculate(v *ticklite.View) {
	if f := s.script().Calculate; f != nil {
		f(v)
	}
}

// Apply implements ticklite.Ticklite.
func (s *Scripted) Apply(w *ticklite.Writer) {
	if f := s.script().Apply; f != nil {
		f(w)
	}
}

// Expire implements ticklite.Expirer.
func (s *Scripted) Expire(w *ticklite.Writer, why ticklite.Ending) {
	if f := s.script().Expire; f != nil {
		f(w, why)
	}
}
