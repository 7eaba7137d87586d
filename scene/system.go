package scene

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// system is an item of "systems": one of the registry's or, with a command or a
// url, the settings of a program.
type system struct {
	harvester.System
	command []string
	url     string
}

func readSystems(list *jsonfile.Value, registry Registry) (systems []system) {
	for _, v := range list.Items(harvester.MaxSystems) {
		o := v.Object().Only("name", "command", "url", "width", "lag", "offset", "mode", "late", "max_age", "timeout")
		var s system
		if o.Get("command").Present() || o.Get("url").Present() {
			s.readProgram(o)
		} else if e := registry.named(roleSystem, o.Get("name")); e != nil {
			s.System = e.system
		} else {
			continue
		}
		if slices.ContainsFunc(systems, func(other system) bool { return other.Name == s.Name }) {
			o.Get("name").Failf("system %q is listed twice: keep one", s.Name)
		}
		width := o.Get("width")
		s.Width = cmp.Or(width.Int(1, cadence.MaxWidth), s.Width, cadence.DefaultWidth)
		if width.Sound() {
			s.Lag = belowWidth(o.Get("lag"), s.Lag, s.Width)
			s.Offset = belowWidth(o.Get("offset"), s.Offset, s.Width)
		}
		s.readPolicy(o)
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

func (s *system) readProgram(o jsonfile.Object) {
	name := o.Get("name").Need(`"ai"`)
	if s.Name = name.Text(); state.CheckName(s.Name) != nil || len(s.Name) > harvester.MaxNameBytes || strings.HasPrefix(s.Name, "job/") {
		name.Failf(`found %.40q: use 1 to %d bytes of printable text that do not start with "job/"`, s.Name, harvester.MaxNameBytes)
	}
	at := o.Get("command")
	if at.Kind() == jsonfile.String {
		at.Failf(`no shell splits a command: write a list of arguments, as in ["python3", "ai.py"]`)
	}
	for _, part := range at.Items(process.MaxArguments) {
		s.command = append(s.command, part.Text())
	}
	if url := o.Get("url"); url.Present() {
		s.url, at = url.Text(), url
	}
	if err := (process.Config{Command: s.command, URL: s.url}).Check(); err != nil && at.Sound() {
		at.Failf("%v", err)
	}
}

func (s *system) readPolicy(o jsonfile.Object) {
	mode, late, age := o.Get("mode"), o.Get("late"), o.Get("max_age")
	if choice := mode.Choice("mode", "mirrored", "owned"); choice >= 0 {
		s.Mode = harvester.Mode(choice)
	}
	if policy := late.Choice("late policy", "wait", "drop", "defer"); policy >= 0 {
		if s.Late = harvester.Late(policy); s.Late != harvester.Defer {
			s.MaxAge = 0
		}
	}
	s.MaxAge = cmp.Or(age.Int(1, ticklite.MaxTicks), s.MaxAge)
	if seconds := o.Get("timeout").Q32(0, fixed.One/1000, fixed.Q32(process.MaxTimeout/time.Second)*fixed.One); seconds != 0 {
		s.Timeout = time.Duration((seconds*1000+fixed.One/2)/fixed.One) * time.Millisecond
	}
	switch {
	case !mode.Sound() || !late.Sound():
	case s.Mode == harvester.Mirrored && s.Late != harvester.Wait:
		late.Failf(`a mirrored system can only be waited for: add "mode": "owned", or use "wait"`)
	case s.MaxAge != 0 && s.Late != harvester.Defer:
		age.Failf(`only a deferred block has an age: add "late": "defer", or remove it`)
	case s.MaxAge != 0 && s.MaxAge < s.Width:
		age.Failf("the age of %d is below the width of %d: raise it", s.MaxAge, s.Width)
	}
}
