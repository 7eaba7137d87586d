package manual

var (
	s          *sim.Sim
	running    bool
	draw       func([]present.Transform, int64)
	Score      attributes.Global[int64]
	stage      *present.Stage
	Health     attributes.Attribute[fixed.Q32]
	flash      func(entity.ID)
	player, id entity.ID
	setVisible func(entity.ID, bool)
	NewSprite  func() *Sprite
)

type Sprite struct{ Free func() }
