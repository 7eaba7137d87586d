package manual

var (
	ctx     context.Context
	newGame func() sim.Config
)
