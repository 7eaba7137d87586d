package manual

var (
	ctx      context.Context
	game     *sim.Sim
	config   sim.Config
	progress func(cadence.Tick)
)
