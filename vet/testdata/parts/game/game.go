package game // want package:"digest"

import (
	"github.com/shadowtick/shadowtick/ticklite"
	"github.com/shadowtick/shadowtick/vet/testdata/parts/base"
	"github.com/shadowtick/shadowtick/vet/testdata/parts/lib"
)

var list = []int{0}

func menu() {
	base.Speed = 2
	base.Gravity = 3 // want `a write to package variable base.Gravity, which simulation code reads, .* \(in lib.Root\)`
}

func step(v *ticklite.View, p lib.Planner, t interface{ Think() }) {
	lib.Deep()         // want `^time.Now at base.go:\d+ depends on the clock: .* \(in step > lib.Deep > inner > base.Stamp\)$`
	lib.Timer().Read() // want `\(in step > base.Timer.Read > Stamp\)`
	lib.Sum[int](nil)  // want `a range over a map at lib.go`
	lib.SetMode(1)     // want `a write to package variable Mode at lib.go`
	lib.Fill(list)     // want `a write to package variable list`
	lib.Speed()        // want `package variable base.Speed, which game.go:\d+ writes, .* \(in step > lib.Speed\)`
	p.Plan()           // want `a go statement at lib.go.*lib.Planner.Plan > hidden.Plan` `time.Now at base.go`
	t.Think()          // want `time.Sleep at lib.go.*lib.Shown.Think`
	_ = lib.Mode       // want `package variable lib.Mode, which lib.go:\d+ writes`
	_ = lib.Started    // want `time.Now at lib.go`
	lib.Run(own{})

	lib.Pure(1)
	lib.Allowed()
	lib.Root(v)
	lib.Calls++
}

type own struct{}

func (own) Plan() {}
func (own) Name() { go own{}.Plan() } // want `\(in step > own.Name\)`
