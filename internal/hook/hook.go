// Package hook lets the runtime's packages reach what each other's public API
// leaves out.
//
// The package that owns a variable sets it once, in the init of its hook.go, and a
// package above it calls it. Where the signature names a public type it cannot be
// written here, so the variable is an any. The caller asserts its type as it
// initializes, and a mismatch stops every program and test at once.
//
// A constructor returns an unexported type, and its caller lists the methods that it
// needs in an interface of its own.
package hook

import (
	"log/slog"
	"reflect"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Set by package physics.
var (
	NewPhysics any
	SpaceOf    any
)

// Set by package shadow.
var (
	NewChain   func(history int) any
	PinWindow  any
	BorrowView any
	ReturnView any
)

// Set by package ticklite.
var (
	NewScheduler    func(w *state.World, inputLookback int) (any, error)
	DescribeCommand func(name string, t reflect.Type) state.Definition
	DescribeCue     func(name string, t reflect.Type) state.Definition
	OnCaller        func() state.Definition
	DescribeKind    any
	AddDescribed    any
	IsOwner         any
)

// NewRunner is set by package harvester.
var NewRunner any

// Local is the part of a sim.Config's local settings that NewRunner takes.
type Local struct {
	Clock    cadence.Clock
	Logger   *slog.Logger
	Jitter   time.Duration
	Follower bool
}

// Set by package save.
var (
	Capture any
	Restore any
)

// Observe is set by package sim. It takes a *sim.Sim.
var Observe func(s any, o probe.Observer) (stop func())

// WatchNamed is set by package present.
var WatchNamed any

// ListRooms is set by package lockstep.
var ListRooms func(reliable bool, now time.Duration) any

// RowOfKey is set by package tables. It returns R for a tables.Key[R], and otherwise nil.
var RowOfKey func(value any) reflect.Type

// Set by package scene.
var (
	DescribedValue    any
	DescribedTicklite any
)

// ArenaControl is set by package arena.
var ArenaControl any
