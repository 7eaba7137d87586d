package scene

import (
	"slices"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
)

// names answers a Check method before there is a simulation to ask.
type names Registry

func (n names) HasTag(name string) bool {
	return slices.ContainsFunc(n, func(e Entry) bool {
		set, ok := e.definition.(attributes.Tags)
		return ok && slices.ContainsFunc(set.List(), func(t attributes.Tag) bool { return t.String() == name })
	})
}

func (n names) HasNumber(name string) bool {
	return slices.ContainsFunc(n, func(e Entry) bool {
		switch x := e.definition.(type) {
		case attributes.Attribute[fixed.Q32]:
			return x.Name() == name
		case attributes.ReadOnly[fixed.Q32]:
			return x.Name() == name
		}
		return false
	})
}
