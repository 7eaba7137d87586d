package manual

var (
	s        *sim.Sim
	stepping bool
	inputs   []ticklite.Input
)
