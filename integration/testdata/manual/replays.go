package manual

var (
	ctx      context.Context
	file     *os.File
	game     *sim.Sim
	config   sim.Config
	progress func(cadence.Tick)
)
