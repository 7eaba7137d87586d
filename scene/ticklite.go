package scene

import (
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/timingjson"
)

func (r *reader) ticklites(list *jsonfile.Value, owner int) {
	for _, v := range list.Items(jsonfile.MaxValues) {
		o := v.Object().Only("kind", "fields", "every", "offset", "for", "once")
		options := timingjson.Options(o)
		if e := r.registry.named(roleTicklite, o.Get("kind")); e != nil {
			r.place(e, v, o.Get("fields"), owner, options)
		}
	}
}
