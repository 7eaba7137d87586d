package statetree

import (
	"slices"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// Agent is what the game's functions are given. It is good only during the call.
type Agent[C any] struct {
	ID     entity.ID
	View   access.Reader
	Writer access.Writer
	// Context is zero at the start of each think, for the evaluators to fill.
	Context C
	// Rand is keyed by the seed, the tree, the tick and the agent.
	Rand fixed.Rand
	// Event is the one being offered to the transitions, or zero. The Exit and
	// Enter calls that it causes see it too.
	Event Event
	// Entered is, in a task, the tick of the view in which its state was entered.
	Entered cadence.Tick
}

type (
	// Evaluator fills in part of the Context, before anything else in a think.
	Evaluator[C any] = func(a *Agent[C])
	// Condition may be asked any number of times, so it should change nothing.
	Condition[C any] = func(a *Agent[C]) bool
	// Utility scores a state. Like a Condition, it should change nothing.
	Utility[C any] = func(a *Agent[C]) fixed.Q32
)

// Task is work that goes on while a state is active. Any function may be nil.
type Task[C any] struct {
	Enter func(a *Agent[C])
	// Tick is called at most once in a think, starting with the one that enters
	// the state.
	Tick func(a *Agent[C]) Status
	Exit func(a *Agent[C])
}

// Status is the result of a task's Tick.
type Status uint8

// The first task that is not Running completes its state.
const (
	Running Status = iota
	Success
	Failure
)

// Not holds when c does not.
func Not[C any](c Condition[C]) Condition[C] {
	return func(a *Agent[C]) bool { return !c(a) }
}

// Any holds when one of the conditions does.
func Any[C any](conditions ...Condition[C]) Condition[C] {
	conditions = slices.Clone(conditions)
	return func(a *Agent[C]) bool {
		return slices.ContainsFunc(conditions, func(c Condition[C]) bool { return c(a) })
	}
}

// Constant is a utility that never changes.
func Constant[C any](score fixed.Q32) Utility[C] {
	return func(*Agent[C]) fixed.Q32 { return score }
}

// meets is not a method, because Go 1.26 deadlocks on importing a generic type with
// a method that names an alias of it.
func meets[C any](a *Agent[C], conditions []Condition[C]) bool {
	for _, c := range conditions {
		if !c(a) {
			return false
		}
	}
	return true
}
