package present

import (
	"slices"

	"github.com/shadowtick/shadowtick/shadow"
)

// Scope is a set of subscriptions that close together, such as those of one screen.
//
// A subscription is told at once what holds in the current frame. After that
// [Stage.Frame] tells it what has changed since the last, in the order that the
// subscriptions were made. A handler may subscribe, and close any scope.
type Scope struct {
	stage  *Stage
	closed bool
}

// Scope returns a scope with no subscriptions.
func (s *Stage) Scope() *Scope { return &Scope{stage: s} }

// Close ends the scope's subscriptions, even in the midst of a frame's events. They
// are told nothing more, and nor is one that is made afterwards.
func (c *Scope) Close() { c.closed = true }

func (c *Scope) open() bool { return !c.closed && !c.stage.closed }

// subscription is told two views of one world, either of which is nil for an empty one.
type subscription struct {
	scope *Scope
	tell  func(before, after *shadow.View)
}

func (c *Scope) subscribe(tell func(before, after *shadow.View)) {
	if !c.open() {
		return
	}
	s := c.stage
	defer s.leave(s.enter())
	tell(nil, s.frame.View)
	s.subscriptions = append(s.subscriptions, subscription{c, tell})
}

// enter and leave bracket the calls of handlers.
func (s *Stage) enter() (nested bool) {
	nested, s.telling = s.telling, true
	return nested
}

func (s *Stage) leave(nested bool) {
	if s.telling = nested; nested {
		return
	}
	s.subscriptions = slices.DeleteFunc(s.subscriptions, func(sub subscription) bool { return sub.scope.closed })
	if s.closed {
		s.release()
	}
}

// publish tells how the frame's view differs from the last. Across a load an id
// means nothing, so all the old world goes before any of the new one comes.
func (s *Stage) publish(before *shadow.View, loaded bool) {
	// Those that handlers add have been told of the new view already.
	subscriptions, after := s.subscriptions, s.frame.View
	tell := func(before, after *shadow.View) {
		for _, sub := range subscriptions {
			if sub.scope.open() {
				sub.tell(before, after)
			}
		}
	}
	switch {
	case loaded:
		tell(before, nil)
		s.dropLocals(before, nil)
		tell(nil, after)
	case before != after:
		tell(before, after)
		s.dropLocals(before, after)
	}
}
