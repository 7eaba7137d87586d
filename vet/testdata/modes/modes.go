package modes // want package:"digest"

import (
	"context"
	"math"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/vet/testdata/planner"
)

// With a mode that is set later, only what is surely mirrored is checked.
func systems() []harvester.System {
	all := []harvester.System{
		{Run: planner.Think},
		{Run: planner.Think, Mode: harvester.Mirrored}, // want `may differ between CPUs`
	}
	all[0].Mode = harvester.Owned
	return all
}

func afraid(*statetree.Agent[int]) bool { return math.Abs(2) > 1 }

var path = harvester.DefineJob("path", harvester.JobConfig{}, func(context.Context, *harvester.Window, int32) error {
	_ = math.Sqrt(2) // want `may differ between CPUs`
	return nil
})
