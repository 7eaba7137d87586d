package manual

var (
	agents  []entity.ID
	sight   fixed.Q32
	enemies physics.Filter
	Target  attributes.Attribute[entity.ID]
	inbox   *harvester.Inbox
	think   func(*harvester.Window) error
	Orders  attributes.Attribute[int32]
	Route   attributes.Attribute[plain.List[fixed.Vec]]
	Walls   attributes.Global[plain.Grid[bool]]
	search  func(plain.Grid[bool], Trip) plain.List[fixed.Vec]
	w       *ticklite.Writer
	trip    Trip
)

type Trip struct{ Unit entity.ID }
