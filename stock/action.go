package stock

import (
	"cmp"
	"fmt"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Action is what a ticklite does when its time comes. It is plain data, so a scene
// file can hold one. The parts that are set happen in the order of the fields.
type Action struct {
	// Subject is the entity acted on. Zero stands for the ticklite's owner.
	Subject entity.ID
	// Untag is removed from the subject, and Tag added.
	Untag, Tag attributes.Tag
	// Event names an [Event] to make, whose Source is the ticklite's owner.
	Event string
	// Despawn ends the subject.
	Despawn bool
}

func (a Action) check(at ticklite.Site) error {
	return cmp.Or(checkTag(at, a.Untag), checkTag(at, a.Tag), a.checkEvent())
}

func (a Action) checkEvent() error {
	if err := checkEventName(a.Event); err != nil {
		return fmt.Errorf("event %.200q: %w", a.Event, err)
	}
	return nil
}

func checkTag(at ticklite.Site, t attributes.Tag) error {
	if name := t.String(); name != "" && !at.HasTag(name) {
		return fmt.Errorf("there is no tag %.200q: give the name of one whose set is among the definitions", name)
	}
	return nil
}

func (a *Action) do(w *ticklite.Writer) {
	subject := cmp.Or(a.Subject, w.Owner())
	a.Untag.Remove(w, subject)
	a.Tag.Add(w, subject)
	if a.Event != "" {
		emit(w, Event{Name: a.Event, Subject: subject, Source: w.Owner()})
	}
	if a.Despawn {
		w.Despawn(subject)
	}
}
