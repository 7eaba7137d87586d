package manual

var (
	ctx    context.Context
	url    string
	game   sim.Config
	sample func(from cadence.Tick) ticklite.Input
	frame  func() error
)
