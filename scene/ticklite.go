package scene

import (
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/ticklite"
)

func (r *reader) ticklites(list *jsonfile.Value, owner int) {
	for _, v := range list.Items(jsonfile.MaxValues) {
		o := v.Object().Only("kind", "fields", "every", "offset", "for", "once")
		options := readTiming(o)
		if e := r.registry.named(roleTicklite, o.Get("kind")); e != nil {
			r.place(e, v, o.Get("fields"), owner, options)
		}
	}
}

// readTiming gives no option for a key that is left out, so the kind's default holds.
func readTiming(o jsonfile.Object) (options []ticklite.Option) {
	if v := o.Get("every"); v.Present() {
		options = append(options, ticklite.Every(v.Int(1, ticklite.MaxTicks)))
	}
	if v := o.Get("offset"); v.Present() {
		options = append(options, ticklite.Offset(v.Int(0, ticklite.MaxTicks-1)))
	}
	life := o.Get("for")
	if life.Present() {
		options = append(options, ticklite.For(life.Int(1, ticklite.MaxTicks)))
	}
	if once := o.Get("once"); once.Bool(false) {
		if life.Present() {
			once.Failf(`"once" and "for" both set the lifetime: keep one`)
		}
		options = append(options, ticklite.Once())
	}
	return options
}
