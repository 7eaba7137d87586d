package cadence

import (
	"time"

	"github.com/shadowtick/shadowtick/fixed"
)

// The default and limit of sim.Config.Rate, in steps a second.
const (
	DefaultRate = 120
	MaxRate     = 1000
)

// The default and limit of harvester.System.Width, in ticks.
const (
	DefaultWidth = 8
	MaxWidth     = 1024
)

// The default and limit of sim.Config.FrameRate, in frames a second.
const (
	DefaultFrameRate = 60
	MaxFrameRate     = 10_000
)

// The default and limit of sim.WorkerConfig.CatchUp, in ticks.
const (
	DefaultCatchUp = 8
	MaxCatchUp     = 10_000
)

// The range of sim.Worker.SetScale.
const (
	MinScale = fixed.One / 1024
	MaxScale = fixed.One * 1024
)

const (
	// MaxSpin bounds sim.WorkerConfig.Spin.
	MaxSpin = time.Second
	// NoSpin is the Spin of a worker that only sleeps.
	NoSpin = time.Duration(-1)
)
