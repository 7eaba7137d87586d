package manual

var newGame func() sim.Config
