package manual

var (
	game   *sim.Sim
	worker *sim.Worker
	mux    *http.ServeMux
)
