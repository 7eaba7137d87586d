package process

import (
	"math"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// subscription is what a program asked to be shown in every window.
type subscription struct {
	groups         []selection
	globals        []*definition
	events, inputs bool
}

// selection is a group of entities, and what to show of each.
type selection struct {
	name             string
	with, attributes []*definition
	body             bool
}

func readHello(hello jsonfile.Object, c *catalog) (s subscription, err error) {
	version := hello.Get("protocol").Need("1")
	if n := version.Int(0, math.MaxInt32); n != protocolVersion {
		version.Failf("the program speaks version %d and this host %d: update the older one", n, protocolVersion)
		return s, version.Err()
	}
	o := hello.Only("type", "protocol", "observe").Get("observe").Object().Only("entities", "globals", "events", "inputs")
	groups := o.Get("entities").Object()
	if len(groups.Members) > MaxGroups {
		groups.Value().Failf("there are %d groups: use at most %d", len(groups.Members), MaxGroups)
		return s, version.Err()
	}
	for _, v := range groups.Members {
		group := v.Object().Only("with", "attributes", "body")
		s.groups = append(s.groups, selection{
			name:       v.Key(),
			with:       c.attributes.listed("attribute", group.Get("with")),
			attributes: c.attributes.listed("attribute", group.Get("attributes")),
			body:       group.Get("body").Bool(false),
		})
	}
	s.globals = c.globals.listed("global", o.Get("globals"))
	s.events, s.inputs = o.Get("events").Bool(false), o.Get("inputs").Bool(false)
	return s, version.Err()
}
