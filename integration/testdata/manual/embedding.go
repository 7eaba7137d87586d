package manual

var (
	gold  attributes.Global[int64]
	mines ticklite.Kind[struct{}]
)
