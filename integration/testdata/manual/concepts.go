package manual

var (
	s    *sim.Sim
	v    *ticklite.View
	seat int
	plan func(ticklite.Sender, fixed.Vec)
)
