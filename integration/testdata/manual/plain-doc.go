package manual

var (
	unit  struct{ Path plain.List[fixed.Vec] }
	goal  fixed.Vec
	walls plain.Grid[bool]
	x, y  int
)
