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

func ExampleSim_Continue() {
	s, err := sim.New(sim.Config{Rate: 10})
	if err != nil {
		panic(err)
	}
	defer s.Close()

	// At 60 frames a second, each frame takes a sixth of a tick.
	for frame := range 12 {
		if frame%6 == 0 {
			if err := s.Begin(); err != nil {
				panic(err)
			}
		}
		if _, err := s.Continue(sim.Budget{Parts: 6}); err != nil {
			panic(err)
		}
		fmt.Print(s.Tick())
	}
	// Output: 000001111112
}
