package statetree

import "github.com/shadowtick/shadowtick/internal/jsonfile"

// State describes a state and those below it. An agent's active path runs from the
// root to a leaf.
type State[C any] struct {
	// Name is unique in the tree. It is the state's identity in a save.
	Name string
	// If must all hold for the state to be entered. One that has children also
	// needs a child that can be.
	If []Condition[C]
	// Utility is the score or weight by which the parent selects. The default is 1.
	Utility Utility[C]
	// Tasks enter and tick in order, after the parent's, and exit in reverse.
	Tasks []Task[C]
	// Transitions apply while this state is on the active path.
	Transitions []Transition[C]

	Select Rule
	// Reactive selects among the children again at the start of each think. If the
	// active one wins, nothing changes below it.
	Reactive bool
	Children []State[C]

	source *jsonfile.Object // nil for a state written in Go
}

// Rule is the order in which a state tries its children. The first that can be
// entered is.
type Rule uint8

// The rules.
const (
	InOrder   Rule = iota
	ByUtility      // the highest first, and equals in order
	AtRandom       // by lot, with utilities as weights; never one of 0 or less
)

// Transition leads to another state. Of those that apply, the highest Priority is
// tried first, then the nearest to the leaf, then the first listed. One whose
// target cannot be entered is passed over.
type Transition[C any] struct {
	On    Trigger
	Event string // for OnEvent
	Ticks int    // for OnDelay: 1 to MaxDelay
	// If must all hold too.
	If []Condition[C]
	// To names the target. If that is active, it exits and enters again.
	To       string
	Priority int // within ±MaxPriority

	source *jsonfile.Object
}

// Trigger is when a transition applies.
type Trigger uint8

// The triggers.
const (
	OnCondition Trigger = iota // whenever its target is not active
	OnSuccess                  // of this state or one below it
	OnFailure                  // likewise
	OnEvent
	OnDelay // once this state has been active for Ticks; it always exits
)

// The names in files, in the order of the constants.
const (
	ruleNames    = "order utility random"
	triggerNames = "condition success failure event delay"
)
