package sim_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/sim"
)

func ExampleSim_Start() {
	s, err := sim.New(sim.Config{Rate: 1000})
	if err != nil {
		panic(err)
	}
	defer s.Close()

	worker, err := s.Start(sim.WorkerConfig{Ticks: 10})
	if err != nil {
		panic(err)
	}
	if err := worker.Wait(); err != nil {
		panic(err)
	}
	fmt.Println("tick", s.Tick())
	// Output: tick 10
}
