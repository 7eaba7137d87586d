package manual

var (
	w      *ticklite.Writer
	victim entity.ID
	amount fixed.Q32
	stage  *present.Stage
	now    time.Duration
	sounds map[present.CueID]sound
	play   func(entity.ID, fixed.Q32) sound
)

type sound interface{ FadeOut() }
