package manual

var (
	config sim.Config
	weapon Weapon
)

type Round struct{ Name tables.Key[Round] }
