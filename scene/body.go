package scene

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// body reads an entity's body, and returns the keys that a body may have.
func (r *reader) body(o jsonfile.Object, index int) (keys []string) {
	def, shapes := shapejson.Body(o)
	r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) { physics.AddBody(w, ids[index], def, shapes...) })
	return shapejson.BodyKeys()
}
