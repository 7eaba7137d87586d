package replay

import (
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/archive"
)

const verdictPrefix = "verdict "

func extrasOf(verdicts []harvester.Verdict) (extras []extra) {
	for _, v := range verdicts {
		extras = append(extras, extra{verdictPrefix + v.System, append(le.AppendUint64(nil, uint64(v.Start)), v.Block...)})
	}
	return extras
}

// verdict reads an extra of the step that makes a tick.
func (x extra) verdict(tick cadence.Tick) (harvester.Verdict, error) {
	system, known := strings.CutPrefix(x.name, verdictPrefix)
	switch {
	case !known:
		return harvester.Verdict{}, fmt.Errorf("it needs %.128q, which this build does not know: play it with a newer Shadowtick", x.name)
	case len(x.data) < 8:
		return harvester.Verdict{}, archive.Damaged("a verdict is cut short")
	}
	return harvester.Verdict{System: system, Start: cadence.Tick(le.Uint64(x.data)), Due: tick, Block: x.data[8:]}, nil
}
