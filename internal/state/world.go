// Package state is what the parts of one simulation share: the store, the
// entities, the installed definitions and the requests that they accept.
//
// The public packages reach it through an [Access], which hides behind the
// [Reader] and [Writer] interfaces. That lets one function, such as an
// attribute's Get, serve a ticklite and a pinned view alike.
package state

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/store"
)

// MaxLookback is the furthest, in ticks, that any rule may read into the past.
const MaxLookback = 4096

// World is the shared part of one simulation. Apart from what is in its store,
// it does not change once the simulation is built.
type World struct {
	Store *store.Store
	Seed  uint64
	Rate  int // ticks a second

	// Crew runs the parallel parts of a step. Nil runs them on the caller.
	Crew *crew.Crew

	// These belong to the packages of those names, which are above this one.
	Physics, Ticklites, Harvesters any

	// Origin is the tick that all earlier ones read as. It is 0, unless a save of
	// other rules was loaded, which may hold less of the past than these read.
	Origin cadence.Tick
	// Journal, if not nil, records the writes of each step.
	Journal *Journal

	lookback  int
	rules     []Rule
	entities  *store.Raw // a list of slot
	vacancies *store.Cell[vacancies]
	onDespawn []func(entity.ID)
	doomed    []entity.ID // to go with the entity that is being despawned
	onLoad    []func() error

	faces     []*Face
	faceNamed map[string]*Face

	quick [quickParts]part
	parts map[*Def]any
	verbs vocabulary
	// signatures are in order of installation, which is by name.
	signatures []Signature

	despawn, spawn, requireAlive *Verb[struct{}]
}

// NewWorld returns a world with no entities and an empty store.
func NewWorld(seed uint64, rate int) (*World, error) {
	w := &World{Store: store.New(), Seed: seed, Rate: rate, parts: map[*Def]any{}, faceNamed: map[string]*Face{}}
	return w, w.installEntities()
}

// DeclareLookback checks a lookback and notes that the store must retain it.
func (w *World) DeclareLookback(ticks int) error {
	if ticks < 0 || ticks > MaxLookback {
		return fmt.Errorf("lookback is %d: use 0 to %d ticks", ticks, MaxLookback)
	}
	w.lookback = max(w.lookback, ticks)
	return nil
}

// Lookback returns the greatest lookback declared.
func (w *World) Lookback() int { return w.lookback }

// OnDespawn adds a function that clears what a part holds about an entity. It
// runs just after the entity dies, and must not call user code.
func (w *World) OnDespawn(forget func(entity.ID)) { w.onDespawn = append(w.onDespawn, forget) }

// OnLoad adds a function that refuses a live state that no run could have made.
func (w *World) OnLoad(check func() error) { w.onLoad = append(w.onLoad, check) }

// CheckLoaded runs the functions of OnLoad.
func (w *World) CheckLoaded() error {
	for _, check := range w.onLoad {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}
