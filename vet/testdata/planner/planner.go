package planner // want package:"digest"

import (
	"context"
	"math"

	"github.com/shadowtick/shadowtick/harvester"
)

// Nothing here says whether these run mirrored or owned, so each importer answers for them.

func Think(context.Context, *harvester.Window) error {
	Distance(3)
	return nil
}

func Thinker() func(context.Context, *harvester.Window) error {
	return func(context.Context, *harvester.Window) error {
		_ = math.Sin(1)
		return nil
	}
}

func Distance(square int) int { return int(math.Sqrt(float64(square))) }
