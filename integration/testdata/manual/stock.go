package manual

var (
	Speed    attributes.Attribute[fixed.Q32]
	config   sim.Config
	Score    attributes.Global[int64]
	dropLoot func(*ticklite.Writer, stock.Event)
	w        *ticklite.Writer
	victim   entity.ID
)
