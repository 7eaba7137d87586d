package manual

var (
	waiter *cadence.Waiter
	pacer  *cadence.Pacer
	clock  cadence.Clock
	ctx    context.Context
	step   func()
)
