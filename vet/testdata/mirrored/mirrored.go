package mirrored // want package:"digest"

import (
	"context"
	"math"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/ticklite"
	"github.com/shadowtick/shadowtick/vet/testdata/planner"
)

var path = harvester.DefineJob("path", harvester.JobConfig{}, func(_ context.Context, _ *harvester.Window, to int32) error {
	cost(to)
	planner.Distance(4) // want `at planner.go:\d+ may differ between CPUs: .* \(in harvester.DefineJob > path.func > planner.Distance\)`
	return nil
})

func cost(to int32) int32 {
	return int32(float32(to) * 1.4) // want `a float may differ between CPUs: .* \(in harvester.DefineJob > path.func > cost\)`
}

type brain struct{}

func (brain) think(context.Context, *harvester.Window) error {
	_ = math.Cos(2) // want `\(in harvester.System > brain.think\)`
	return nil
}

type thinker interface {
	think(context.Context, *harvester.Window) error
	rank()
}

var someone thinker

type grunt struct{}

func (grunt) rank() {}

func (grunt) think(context.Context, *harvester.Window) error {
	_ = math.Exp(2) // want `\(in harvester.System > grunt.think\)`
	return nil
}

func snapshot() ([]byte, error) {
	return []byte{byte(math.Log(9))}, nil // want `\(in harvester.System > snapshot\)`
}

func restore([]byte) error {
	_ = math.Log(9) // want `\(in harvester.System > restore\)`
	return nil
}

func ownedSnapshot() ([]byte, error) { return []byte{byte(math.Log(9))}, nil }

func neural(context.Context, *harvester.Window) error {
	_ = math.Tanh(2)
	return nil
}

var thoughts int

// Only floats count.
func busy(context.Context, *harvester.Window) error {
	go time.Sleep(1)
	for agent := range map[int]bool{} {
		thoughts += agent
	}
	_ = time.Duration(1).Seconds() //shadowtick:allow only for a log
	return nil
}

func systems(mode harvester.Mode) []harvester.System {
	return []harvester.System{
		{Run: brain{}.think},
		{Run: busy},
		{Run: someone.think},
		{Run: busy, Snapshot: snapshot, Restore: restore},
		{Run: busy, Snapshot: ownedSnapshot, Mode: harvester.Owned},
		{Run: planner.Think}, // want `\(in harvester.System > planner.Think > Distance\)`
		{Run: planner.Thinker(), Mode: harvester.Mirrored}, // want `\(in harvester.System > planner.Thinker > Thinker.func\)`
		{Run: neural, Mode: harvester.Owned},
		{Run: planner.Think, Mode: harvester.Owned},
		{Run: neural, Mode: mode},
		{Inbox: &harvester.Inbox{}},
	}
}

func afraid(*statetree.Agent[int]) bool {
	return math.Abs(2) > 1 // want `\(in afraid\)`
}

var idle = statetree.Not(func(*statetree.Agent[int]) bool {
	return math.Abs(2) > 1 // want `\(in idle.func\)`
})

// A step that only names outside code does not run it.
func apply(*ticklite.Writer) {
	_, _, _ = neural, planner.Think, planner.Thinker()
}

// A tree that thinks in a step is simulation code.
var tree, _ = statetree.New(statetree.Define("mind"), statetree.State[int]{Name: "root"}, feel)

func feel(a *statetree.Agent[int]) {
	a.Context = time.Now().Second() // want `time.Now depends on the clock: .* \(in think > tree > feel\)`
}

func think(w *ticklite.Writer) { tree.Think(w, w, w.Owner()) }
