package hosted

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Method is one of a ticklite's methods, or a set of them. The values are the header's.
type Method uint32

// The methods.
const (
	Calculate Method = 1 << iota
	Apply
	Expire
)

// Instance is one ticklite of a Batch. It has the layout of st_instance.
type Instance = state.Member

// Batch is one call of a method for one or more ticklites, in order of creation. It is
// good only during the call.
//
// Calculate comes in any number of batches, on any goroutines at once. Apply comes in
// one batch a step, which has all that are due. What it ends, by End, a cancel or a
// despawn, expires after it returns, together with those that elapse.
type Batch struct {
	Method    Method
	View      *ticklite.View   // never nil
	Writer    *ticklite.Writer // nil in Calculate
	Instances []Instance
	// States has each instance's fields in canonical bytes, aligned to 8, and may be changed.
	States []byte
}

// Kind is the settings of a kind, as in st_ticklite_def. Zero is each field's default.
type Kind struct {
	Every, Offset, Lifetime int64
	Phase                   int32
	Methods                 Method // those to call; by default Calculate and Apply
}

// Ticklite returns a kind whose state is a record of words, or "", and whose code is
// run. An error from run, or a panic, fails the step.
func Ticklite(name, fields string, kind Kind, run func(Batch) error) (scene.Entry, error) {
	record, badFields := parseRecord(fields, true)
	if err := errors.Join(state.CheckName(name), badFields, kind.check()); err != nil {
		return refuse("ticklite", name, err)
	}
	options := []ticklite.Option{ticklite.Every(int(max(kind.Every, 1))), ticklite.Offset(int(kind.Offset)), ticklite.In(ticklite.Phase(kind.Phase))}
	if kind.Lifetime != 0 {
		options = append(options, ticklite.For(int(kind.Lifetime)))
	}
	return describedTicklite(describeKind(name, record, methods(kind.Methods, run), options...)), nil
}

func (k Kind) check() error {
	within := func(field string, value, low, high int64) error {
		if value < low || value > high {
			return fmt.Errorf("%s is %d: use %d to %d", field, value, low, high)
		}
		return nil
	}
	return errors.Join(
		within("every", k.Every, 0, ticklite.MaxTicks),
		within("offset", k.Offset, 0, ticklite.MaxTicks-1),
		within("lifetime", k.Lifetime, 0, ticklite.MaxTicks),
		within("phase", int64(k.Phase), int64(ticklite.Early), int64(ticklite.Resolve)),
		within("methods", int64(k.Methods), 0, int64(Calculate|Apply|Expire)),
	)
}

func methods(set Method, run func(Batch) error) (m state.Methods[*ticklite.View, *ticklite.Writer]) {
	if set == 0 {
		set = Calculate | Apply
	}
	writing := func(method Method) func(*ticklite.Writer, []Instance, []byte) error {
		if set&method == 0 {
			return nil
		}
		return func(w *ticklite.Writer, instances []Instance, states []byte) error {
			return run(Batch{method, &w.View, w, instances, states})
		}
	}
	if m.Apply, m.Expire = writing(Apply), writing(Expire); set&Calculate != 0 {
		m.Calculate = func(v *ticklite.View, instances []Instance, states []byte) error {
			return run(Batch{Calculate, v, nil, instances, states})
		}
	}
	return m
}

// OnCaller returns the config with a local setting that keeps every Batch on the
// goroutine that steps. Go's own kinds still use all the workers.
func OnCaller(config sim.Config) sim.Config {
	config.Definitions = append([]sim.Definition{hook.OnCaller()}, config.Definitions...)
	return config
}
