package abi

// Handles and options, until the generator writes this file.
type (
	Game    uint64
	World   uint64
	Options struct {
		Workers, History, CallbacksOnCaller, JitterUs uint32
		Reserved                                      [4]uint32
	}
)

// The statuses.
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
