package manual

var (
	w      *ticklite.Writer
	v      *ticklite.View
	hero   entity.ID
	player int
)
