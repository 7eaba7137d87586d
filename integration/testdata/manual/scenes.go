package manual

var (
	Health  attributes.Attribute[fixed.Q32]
	Score   attributes.Global[[2]int32]
	Burning ticklite.Kind[struct{}]
	brain   harvester.System
	Rally   attributes.Attribute[fixed.Vec]
)
