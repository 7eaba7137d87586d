package manual

var (
	s      *sim.Sim
	config sim.Config
)
