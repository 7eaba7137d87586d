package manual

var (
	think   func(context.Context, *harvester.Window) error
	newGame func() sim.Config
)
