package manual

var (
	w      *ticklite.Writer
	victim entity.ID
)
