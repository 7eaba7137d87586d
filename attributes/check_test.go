package attributes_test

import (
	"errors"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type percent uint8

func (p *percent) Check() error {
	if *p > 100 {
		return errors.New("use up to 100")
	}
	return nil
}

func TestACheckSeesEverySet(t *testing.T) {
	charge, tax := attributes.Define[percent]("charge"), attributes.DefineGlobal[percent]("tax")
	rig.New(t, sim.Config{Definitions: []sim.Definition{charge, tax}, Setup: func(w *ticklite.Writer) {
		id, world := w.Spawn(), state.Writing(w).World
		charge.Set(w, id, 100)
		rig.Mentions(t, rig.Panic(func() { charge.Set(w, id, 101) }), "charge", "up to 100")
		rig.Mentions(t, rig.Panic(func() { tax.Set(w, 101) }), "tax", "up to 100")
		var batch state.Batch
		batch.Record(state.Request{Verb: []byte("set charge"), Target: id, Arg: []byte{101}})
		_, err := world.Check(&batch)
		rig.Mentions(t, err, "up to 100")
		if charge.Get(w, id) != 100 || tax.Get(w) != 0 {
			t.Error("a refused value was written")
		}
	}})
}
