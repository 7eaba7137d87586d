package manual

var (
	ctx    context.Context
	url    string
	game   sim.Config
	sample func(cadence.Tick) ticklite.Input
	frame  func() error
)
