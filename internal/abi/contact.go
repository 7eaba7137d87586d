package abi

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

func describeContact(e physics.Event) Contact {
	return Contact{
		A: e.A, B: e.B, Point: e.Point, Normal: e.Normal, Impulse: e.Impulse,
		Kind: uint32(e.Kind), ShapeA: uint32(e.ShapeA), ShapeB: uint32(e.ShapeB),
	}
}

// Contacts is st_contacts.
func Contacts(h View, ticksAgo uint32, out Out[Contact]) error {
	return reading(h, func(a *state.Access) error { return listContacts(a, ticksAgo, out) })
}

func listContacts(a *state.Access, ticksAgo uint32, out Out[Contact]) error {
	list := filler[Contact]{out: out}
	for e := range peek.Space(a).EventsAt(a.Tick - cadence.Tick(ticksAgo)) {
		list.add(describeContact(e))
	}
	return list.finish()
}
