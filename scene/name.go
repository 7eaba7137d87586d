package scene

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/label"
)

// Name is what an entity is called in a scene file, and in the answers to
// queries. Every scene defines it.
var Name = label.Name

// Label returns an entity's Name or, if it has none, the text of its id.
func Label(r access.Reader, id entity.ID) string {
	if name := Name.Get(r, id); name != "" {
		return name
	}
	return id.String()
}
