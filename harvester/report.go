package harvester

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
)

// Report tells a system with a memory of its own what happened since its last window.
type Report struct {
	// Fate is that of the last block, and Start the tick of the view it came from.
	Fate  Fate
	Start cadence.Tick
	// Skipped and Spawned are in the order of issue.
	Skipped []Skip
	Spawned []Spawn
	// Break depends on this peer's history, so a mirrored system must make the same
	// requests whatever it is.
	Break Break
}

// Fate is what became of a block.
type Fate uint8

// The fates.
const (
	NoBlock Fate = iota // this is the first window, or a job
	Issued
	Dropped // it was late, or its window failed
)

// Break says why a window does not follow on from the system's last call.
type Break uint8

// The breaks.
const (
	NoBreak    Break = iota
	Loaded           // a save was loaded
	RolledBack       // the last call saw a future that was undone
	Retried          // the last call failed, or was cancelled on this same view
	HandedOver       // this peer has just become the owner
)

// Skip is a request that was not carried out, because its target was gone or its
// batch's requirement failed.
type Skip struct {
	Source entity.ID
	// Request counts from 0 in its batch, leaving out requirements.
	Request int64
}

// Spawn is an entity that a batch made.
type Spawn struct {
	Source, ID entity.ID
}
