package manual

var (
	Burns ticklite.Kind[struct{}]
	s     *sim.Sim
	view  *shadow.View
	flood func(plain.Grid[bool], plain.Point) plain.Grid[uint8]
)
