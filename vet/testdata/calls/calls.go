package calls // want package:"digest"

import (
	"context"
	"sort"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/ticklite"
)

type tower struct{}

func (t *tower) Calculate(*ticklite.View) { t.aim(3) }
func (t *tower) Apply(w *ticklite.Writer) {
	each(asValue)
	each(t.asMethodValue)
	(*tower).asExpression(t)
	func() { time.Now() }() // want `\(in tower.Apply > tower.Apply.func\)`
	table["a"]()
	variable()
	gun{}.fire()
	search.Start(w, 1, 8)
}
func (*tower) Expire(*ticklite.Writer, ticklite.Ending) { time.Now() } // want `\(in tower.Expire\)`

func (t *tower) aim(depth int) {
	if depth > 0 {
		t.aim(depth - 1)
	}
	leaf()
}

func leaf()                  { time.Now() } // want `\(in tower.Calculate > tower.aim > leaf\)`
func asValue()               { time.Now() } // want `> asValue\)`
func (tower) asMethodValue() { time.Now() } // want `> tower.asMethodValue\)`
func (*tower) asExpression() { time.Now() } // want `> tower.asExpression\)`
func inTable()               { time.Now() } // want `> table > inTable\)`
func inField()               { time.Now() } // want `> fire > inField\)`
func passedIn()              { time.Now() } // want `> spawn > passedIn\)`
func (tower) Draw()          { each(onlyDrawn) }
func onlyDrawn()             { time.Now() }
func each(f func())          { func() { f() }() }

var (
	table    = map[string]func(){"a": inTable}
	variable = func() { time.Now() } // want `> variable > variable.func\)`
	cannon   = gun{fire: inField}
	setup    = newGame(passedIn)
)

type gun struct{ fire func() }

func newGame(spawn func()) func(*ticklite.Writer) {
	seed := time.Now().Unix()
	local := func() { time.Now() } // want `\(in newGame.func > local > newGame.func\)`
	unused := func() { time.Now() }
	unused()
	return func(*ticklite.Writer) {
		_ = seed
		spawn()
		local()
	}
}

// Outside systems are not simulation code, even when a step starts one.
var search = harvester.DefineJob("search", harvester.JobConfig{}, func(context.Context, *harvester.Window, int32) error {
	time.Sleep(1)
	return nil
})

type (
	weapon interface {
		shoot()
		ready() bool
	}
	bow        struct{}
	camera     struct{}
	box[T any] struct{}
	byTime     struct{ sort.IntSlice }
	used       struct{}
	spare      struct{}
)

func (*bow) shoot()      { time.Now() } // want `\(in fight > bow.shoot\)`
func (*bow) ready() bool { return time.Now().IsZero() }
func (camera) shoot()    { time.Now() }
func (box[T]) open()     { time.Now() } // want `> box.open\)`
func (used) step()       { time.Now() } // want `> used.step\)`
func (spare) step()      { time.Now() }

func (byTime) Less(int, int) bool { return time.Now().IsZero() } // want `> byTime.Less\)`

func drive[T interface{ step() }](t T) {
	t.step()
	time.Now() // want `> drive\)`
}

func fight(_ *ticklite.View, w weapon) {
	w.shoot()
	box[int]{}.open()
	drive(used{})
	sort.Sort(byTime{})
}

type (
	level    int32
	placed   int32
	settings int32
)

var levels = attributes.Define[level]("level")

func (level) Check() error               { time.Now(); return nil } // want `\(in attributes.Define > level.Check\)`
func (placed) Check(ticklite.Site) error { time.Now(); return nil } // want `\(in placed.Check\)`
func (settings) Check() error            { time.Now(); return nil }
