package manual

var (
	w           *ticklite.Writer
	cart, wheel entity.ID
)
