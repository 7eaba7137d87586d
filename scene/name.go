package scene

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
)

// Name is what an entity is called in a scene file, and in the answers to
// queries. Every scene defines it.
var Name = attributes.Define[string]("name")

// Label returns an entity's Name or, if it has none, the text of its id.
func Label(r attributes.Reader, id entity.ID) string {
	if name := Name.Get(r, id); name != "" {
		return name
	}
	return id.String()
}
