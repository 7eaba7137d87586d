package manual

var (
	ctx     context.Context
	game    sim.Config
	newGame func() sim.Config
	running bool
	clicks  []ticklite.Order
	pad     interface{ Read() ticklite.Held }
	stage   *present.Stage
	draw    func(*present.Frame)
	began   time.Time
)
