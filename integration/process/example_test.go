package process_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
	"github.com/shadowtick/shadowtick/sim"
)

func ExampleSystem() {
	// A game would give a command such as {"python3", "ai.py"}. Here the test binary
	// plays that part, and adds 1, 2, 3 and so on to the score.
	ai := process.System(process.Config{Name: "ai", Command: []string{os.Args[0]}, Env: []string{roleKey + "=good"}})
	s, err := sim.New(sim.Config{Definitions: []sim.Definition{score}, Systems: []harvester.System{ai}})
	for err == nil && s.Tick() < 24 {
		err = s.StepWait(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	view, _ := s.Pin()
	defer view.Release()
	fmt.Println(score.Get(view))
	// Output: 6
}
