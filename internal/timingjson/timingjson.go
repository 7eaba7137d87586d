// Package timingjson reads the timing of a ticklite, which scenes and the process
// protocol write alike.
package timingjson

import (
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Options gives no option for a key that is left out, so the kind's default holds.
func Options(o jsonfile.Object) (options []ticklite.Option) {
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
