// Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.

package abi

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// Status is st_status.
type Status int32

// Game is st_game.
type Game uint64

// World is st_world.
type World uint64

// View is st_view.
type View uint64

// Window is st_window.
type Window uint64

// Writer is st_writer.
type Writer uint64

// Stage is st_stage.
type Stage uint64

// Session is st_session.
type Session uint64

const (
	ABIMajor = 1
	ABIMinor = 0
)

const (
	OK          Status = 0
	Nothing     Status = 1
	Serve       Status = 2
	Stalled     Status = 3
	Invalid     Status = -1
	Null        Status = -2
	BadHandle   Status = -3
	ShortBuffer Status = -4
	InCallback  Status = -5
	WrongState  Status = -6
	Failed      Status = -7
	Mismatch    Status = -8
	Internal    Status = -9
)

const (
	PhaseEarly   = -1
	PhaseNormal  = 0
	PhaseLate    = 1
	PhaseHarvest = 2
	PhaseResolve = 3
)

const (
	Calculate = 1
	Apply     = 2
	Expire    = 4
)

const (
	Elapsed   = 0
	Finished  = 1
	Cancelled = 2
	Orphaned  = 3
)

const (
	Mirrored = 0
	Owned    = 1
)

const (
	Wait  = 0
	Drop  = 1
	Defer = 2
)

const (
	Portable = 0
	Chipmunk = 1
)

const (
	Dynamic   = 0
	Kinematic = 1
	Static    = 2
)

const (
	LockRotation = 1
	Bullet       = 2
	NoSleep      = 4
	NoGravity    = 8
	Asleep       = 16
)

const (
	Circle  = 1
	Box     = 2
	Capsule = 3
	Segment = 4
	Polygon = 5
)

const (
	Distance  = 1
	Spring    = 2
	Revolute  = 3
	Prismatic = 4
	Weld      = 5
)

const (
	Cast    = 0
	Overlap = 1
	Nearest = 2
)

const (
	Sensors    = 1
	SkipInside = 2
)

const (
	ContactEnd   = 1
	SensorEnd    = 2
	ContactBegin = 3
	SensorBegin  = 4
	LeftWorld    = 5
	TooFast      = 6
)

const (
	Set     = 0
	Add     = 1
	Remove  = 2
	Require = 3
)

const (
	SetPosition     = 1
	SetVelocity     = 2
	Impulse         = 3
	ImpulseAt       = 4
	Force           = 5
	ForceAt         = 6
	SetMotor        = 7
	SetAngle        = 8
	SetSpin         = 9
	AngularImpulse  = 10
	Torque          = 11
	SetGravityScale = 12
	Wake            = 13
)

const (
	NoBlock = 0
	Issued  = 1
	Dropped = 2
)

const (
	NoBreak    = 0
	Loaded     = 1
	RolledBack = 2
	Retried    = 3
	HandedOver = 4
)

const (
	Spawned      = 1
	Despawned    = 2
	ValueAdded   = 3
	ValueChanged = 4
	ValueRemoved = 5
	CuePredicted = 6
	CueConfirmed = 7
	CueCancelled = 8
)

const (
	Spectate       = 1
	Lobby          = 2
	Reliable       = 4
	RemoveOnDesync = 8
	NoDelay        = 16
	MaxPacket      = 1100
)

const (
	Connecting = 0
	Waiting    = 1
	CatchingUp = 2
	Playing    = 3
	Agreed     = 4
	Ended      = 5
)

const (
	Ready     = 1
	Pause     = 2
	Resume    = 3
	SetDelay  = 4
	Reconnect = 5
	Leave     = 6
)

// Random is st_random.
type Random struct {
	State uint64
}

// Timing is st_timing.
type Timing struct {
	Every    int64
	Offset   int64
	Lifetime int64
}

// Instance is st_instance.
type Instance struct {
	ID     uint64
	Owner  entity.ID
	Random Random
	End    uint32
	Ending uint32
}

// TickliteDef is st_ticklite_def.
type TickliteDef struct {
	Timing  Timing
	Phase   int32
	Methods uint32
}

// StockEvent is st_stock_event.
type StockEvent struct {
	Subject entity.ID
	Source  entity.ID
	Target  entity.ID
	Amount  fixed.Q32
	Point   fixed.Vec
	Normal  fixed.Vec
}

// SystemDef is st_system_def.
type SystemDef struct {
	Width     uint32
	Lag       uint32
	Offset    uint32
	Mode      uint32
	Late      uint32
	MaxAge    uint32
	TimeoutMs uint32
	OwnThread uint32
}

// Rules is st_rules.
type Rules struct {
	Seed            uint64
	Gravity         fixed.Vec
	Rate            uint32
	Solver          uint32
	PhysicsLookback uint32
	InputLookback   uint32
	NoSleep         uint32
	Reserved        uint32
}

// Options is st_options.
type Options struct {
	Workers           uint32
	History           uint32
	CallbacksOnCaller uint32
	JitterUs          uint32
	Reserved          [4]uint32
}

// Progress is st_progress.
type Progress struct {
	Tick     cadence.Tick
	Hash     uint64
	Windows  int64
	Requests int64
	Stalls   int64
	Rate     uint32
	Running  uint32
}

// Held is st_held.
type Held struct {
	Buttons  uint64
	Sticks   [4]fixed.Vec
	Absent   uint32
	Reserved uint32
}

// Body is st_body.
type Body struct {
	Entity         entity.ID
	Position       fixed.Vec
	Velocity       fixed.Vec
	Angle          fixed.Q32
	Spin           fixed.Q32
	Damping        fixed.Q32
	AngularDamping fixed.Q32
	GravityScale   fixed.Q32
	Mass           fixed.Q32
	Type           uint32
	Flags          uint32
}

// Shape is st_shape.
type Shape struct {
	Points      [8]fixed.Vec
	Radius      fixed.Q32
	Density     fixed.Q32
	Friction    fixed.Q32
	Restitution fixed.Q32
	Kind        uint32
	PointCount  uint32
	Layers      uint32
	Mask        uint32
	Sensor      uint32
	Number      uint32
}

// Joint is st_joint.
type Joint struct {
	A            entity.ID
	B            entity.ID
	AnchorA      fixed.Vec
	AnchorB      fixed.Vec
	Axis         fixed.Vec
	Length       fixed.Q32
	Hertz        fixed.Q32
	DampingRatio fixed.Q32
	Lower        fixed.Q32
	Upper        fixed.Q32
	MotorSpeed   fixed.Q32
	MaxTorque    fixed.Q32
	Kind         uint32
	Limited      uint32
	Collide      uint32
	Reserved     uint32
}

// Query is st_query.
type Query struct {
	From     fixed.Vec
	To       fixed.Vec
	Radius   fixed.Q32
	Angle    fixed.Q32
	Ignore   entity.ID
	Kind     uint32
	Shape    uint32
	Layers   uint32
	Flags    uint32
	Most     uint32
	TicksAgo uint32
}

// Hit is st_hit.
type Hit struct {
	Body     entity.ID
	Point    fixed.Vec
	Normal   fixed.Vec
	Fraction fixed.Q32
	Distance fixed.Q32
	Query    uint32
	Shape    uint32
	Inside   uint32
	Reserved uint32
}

// Contact is st_contact.
type Contact struct {
	A        entity.ID
	B        entity.ID
	Point    fixed.Vec
	Normal   fixed.Vec
	Impulse  fixed.Q32
	Kind     uint32
	ShapeA   uint32
	ShapeB   uint32
	Reserved uint32
}

// PhysicsInput is st_physics_input.
type PhysicsInput struct {
	Entity   entity.ID
	Value    fixed.Vec
	Point    fixed.Vec
	Kind     uint32
	Reserved uint32
}

// WindowInfo is st_window_info.
type WindowInfo struct {
	Tick      cadence.Tick
	Due       cadence.Tick
	LastStart cadence.Tick
	LastFate  uint32
	Broken    uint32
}

// Frame is st_frame.
type Frame struct {
	Time float64
	Tick cadence.Tick
	View View
	Cut  uint32
	Lost uint32
}

// Transform is st_transform.
type Transform struct {
	Entity entity.ID
	X      float64
	Y      float64
	Angle  float64
}

// Event is st_event.
type Event struct {
	Tick   cadence.Tick
	Entity entity.ID
	Cue    uint64
	Kind   uint32
	Moot   uint32
	Name   [136]byte
}

// Ticket is st_ticket.
type Ticket struct {
	Seat     uint32
	Reserved uint32
	Secret   [16]byte
}

// Room is st_room.
type Room struct {
	Options   Options
	Ticket    Ticket
	LastTick  cadence.Tick
	Players   uint32
	Seats     uint32
	Delay     uint32
	Depth     uint32
	Flags     uint32
	TimeoutMs uint32
}

// SessionInfo is st_session_info.
type SessionInfo struct {
	World       World
	Ticket      Ticket
	Tick        cadence.Tick
	Confirmed   cadence.Tick
	Agreed      cadence.Tick
	Hash        uint64
	RoundTripNs int64
	Rollbacks   int64
	Stalls      int64
	Phase       uint32
	Seat        int32
	Delay       uint32
	Paused      uint32
}

// TickliteFn is st_ticklite_fn with its user pointer.
type TickliteFn func(method uint32, access uint64, instances []Instance, states []byte) int32

// HandlerFn is st_handler_fn with its user pointer.
type HandlerFn func(writer Writer, event *StockEvent) int32

// SetupFn is st_setup_fn with its user pointer.
type SetupFn func(writer Writer) int32
