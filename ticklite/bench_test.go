package ticklite_test

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// regrowth is a ticklite whose Calculate has real work to do.
type regrowth struct{ Angle fixed.Q32 }

func (r *regrowth) Calculate(*ticklite.View) {
	for range 4 {
		r.Angle += r.Angle.Cos().Abs().Sqrt()
	}
}
func (r *regrowth) Apply(*ticklite.Writer) {}

func BenchmarkTick(b *testing.B) {
	heavy := ticklite.Define[regrowth]("regrowth")
	burn := func(options ...ticklite.Option) func(*ticklite.Writer) {
		return func(w *ticklite.Writer) { Burning.Add(w, Burn{Target: w.Spawn(), Damage: 1}, options...) }
	}
	for _, load := range []struct {
		name string
		add  func(*ticklite.Writer)
	}{
		{"attribute", burn(ticklite.Every(1))},
		{"calculate", func(w *ticklite.Writer) { heavy.Add(w, regrowth{}) }},
		{"not-due", burn(ticklite.Offset(ticklite.MaxTicks - 1))},
	} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/100000/workers=%d", load.name, workers), func(b *testing.B) {
				s := rig.New(b, sim.Config{Workers: workers, Definitions: []sim.Definition{Health, Armour, Burning, heavy}, Setup: func(w *ticklite.Writer) {
					for range 100_000 {
						load.add(w)
					}
				}})
				rig.Steps(b, s, 2*sim.DefaultHistory)
				b.ReportAllocs()
				for b.Loop() {
					if err := s.Step(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
