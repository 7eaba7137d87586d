package harvester

// Mode says where a system runs.
type Mode uint8

const (
	// Mirrored is for a system that makes the same requests whenever it is shown
	// the same view. Every peer runs it, and nothing is sent or recorded.
	Mirrored Mode = iota
	// Owned is for any other: floats, clocks, a GPU, a language model. One peer
	// runs it, and its blocks are recorded and sent as a [Verdict] each.
	Owned
)

// Late says what happens when an owned system's block is due and not ready.
type Late uint8

const (
	// Wait stalls the step, as for a mirrored system.
	Wait Late = iota
	// Drop cancels the window, and issues nothing.
	Drop
	// Defer keeps the window open and skips later ones. The block is issued at the
	// first expiry that it can meet, or dropped at System.MaxAge.
	Defer
)
