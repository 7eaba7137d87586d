package scene

import (
	"cmp"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

func readSystems(list *jsonfile.Value, registry Registry) (systems []harvester.System) {
	for _, v := range list.Items(harvester.MaxSystems) {
		o := v.Object().Only("name", "width", "lag", "offset")
		e := registry.named(roleSystem, o.Get("name"))
		if e == nil {
			continue
		}
		if slices.ContainsFunc(systems, func(s harvester.System) bool { return s.Name == e.name }) {
			o.Get("name").Failf("system %q is listed twice: keep one", e.name)
		}
		s, width := e.system, o.Get("width")
		s.Width = cmp.Or(width.Int(1, cadence.MaxWidth), s.Width, cadence.DefaultWidth)
		if width.Sound() {
			s.Lag = belowWidth(o.Get("lag"), s.Lag, s.Width)
			s.Offset = belowWidth(o.Get("offset"), s.Offset, s.Width)
		}
		systems = append(systems, s)
	}
	return systems
}

// belowWidth reads a lag or an offset. The registry's own may not fit a new width.
func belowWidth(v *jsonfile.Value, ticks, width int) int {
	if v.Present() {
		ticks = v.Int(0, cadence.MaxWidth)
	}
	if ticks >= width {
		v.Failf("the %s of %d does not fit the width of %d: set it to %d or less, or raise the width", v.Key(), ticks, width, width-1)
	}
	return ticks
}
