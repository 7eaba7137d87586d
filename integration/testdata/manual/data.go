package manual

var (
	Burns ticklite.Kind[struct{}]
	s     *sim.Sim
	view  *shadow.View
)
