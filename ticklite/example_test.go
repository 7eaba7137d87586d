package ticklite_test

import (
	"fmt"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	Health  = attributes.Define[fixed.Q32]("health")
	Armour  = attributes.Define[fixed.Q32]("armour")
	Burning = ticklite.Define[Burn]("burn", ticklite.Every(12))
)

type Burn struct {
	Target entity.ID
	Damage fixed.Q32
	dealt  fixed.Q32
}

func (b *Burn) Calculate(v *ticklite.View) { b.dealt = max(b.Damage-Armour.Get(v, b.Target), 0) }
func (b *Burn) Apply(w *ticklite.Writer)   { attributes.Add(w, Health, b.Target, -b.dealt) }

func (b *Burn) Expire(w *ticklite.Writer, _ ticklite.Ending) {
	fmt.Println("the fire is out; health is", Health.Get(w, b.Target))
}

func Example() {
	s, err := sim.New(sim.Config{
		Definitions: []sim.Definition{Health, Armour, Burning},
		Setup: func(w *ticklite.Writer) {
			orc := w.Spawn()
			Health.Set(w, orc, fixed.Int(100))
			Armour.Set(w, orc, fixed.Half)
			Burning.Add(w, Burn{Target: orc, Damage: fixed.Int(2)}, ticklite.For(120))
		},
	})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	for range 120 {
		if err := s.Step(); err != nil {
			panic(err)
		}
	}
	// Output: the fire is out; health is 85
}
