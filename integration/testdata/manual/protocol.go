package manual

var config sim.Config
