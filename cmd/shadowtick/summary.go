package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

// summary is the result of a run. Scripts rely on its keys.
type summary struct {
	Tick     cadence.Tick    `json:"tick"`
	Hash     string          `json:"hash"`
	Windows  int64           `json:"windows"`
	Requests int64           `json:"requests"`
	Stalls   int64           `json:"stalls"`
	Late     int64           `json:"late"`
	Dropped  int64           `json:"dropped"`
	Failures int64           `json:"failures"`
	Systems  []systemSummary `json:"systems,omitzero"`
	Bodies   []bodySummary   `json:"bodies,omitzero"`
}

// systemSummary has its times in nanoseconds.
type systemSummary struct {
	Name      string `json:"name"`
	MeanThink int64  `json:"mean_think_ns"`
	MaxThink  int64  `json:"max_think_ns"`
	MinSlack  int64  `json:"min_slack_ns"`
}

type bodySummary struct {
	Name     string       `json:"name"`
	Position [2]fixed.Q32 `json:"position"`
	Angle    fixed.Q32    `json:"angle"`
	Velocity [2]fixed.Q32 `json:"velocity"`
	Spin     fixed.Q32    `json:"spin"`
}

func summarize(s *sim.Sim, withSystems, withBodies bool) (*summary, error) {
	view, err := s.Pin()
	if err != nil {
		return nil, err
	}
	defer view.Release()
	result := &summary{Tick: view.Tick(), Hash: fmt.Sprintf("%016x", view.Hash())}
	for _, system := range s.Stats() {
		result.Windows += system.Windows
		result.Requests += system.Requests
		result.Stalls += system.Stalls
		result.Late += system.Late
		result.Dropped += system.Dropped
		result.Failures += system.Failures
		if withSystems {
			think := system.Think
			result.Systems = append(result.Systems, systemSummary{system.System, think.Mean.Nanoseconds(), think.Max.Nanoseconds(), system.Slack.Min.Nanoseconds()})
		}
	}
	if withBodies {
		result.Bodies = []bodySummary{}
		for b := range view.Physics().Bodies() {
			result.Bodies = append(result.Bodies, bodySummary{
				Name:     scene.Label(view, b.ID),
				Position: [2]fixed.Q32{b.Position.X, b.Position.Y},
				Angle:    b.Angle,
				Velocity: [2]fixed.Q32{b.Velocity.X, b.Velocity.Y},
				Spin:     b.Spin,
			})
		}
	}
	return result, nil
}

// writeText puts more, which is lines of a name and a value, after the figures.
func (s *summary) writeText(out io.Writer, more string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "tick\t%d\nhash\t%s\nwindows\t%d\nrequests\t%d\nstalls\t%d\n", s.Tick, s.Hash, s.Windows, s.Requests, s.Stalls)
	fmt.Fprintf(table, "late\t%d\ndropped\t%d\nfailures\t%d\n%s", s.Late, s.Dropped, s.Failures, more)
	if s.Systems != nil {
		fmt.Fprintln(table, "\nsystem\tmean think\tmax think\tmin slack")
	}
	for _, system := range s.Systems {
		fmt.Fprintf(table, "%s\t%d µs\t%d µs\t%d µs\n", system.Name, system.MeanThink/1e3, system.MaxThink/1e3, system.MinSlack/1e3)
	}
	if s.Bodies != nil {
		fmt.Fprintln(table, "\nbody\tx\ty\tangle\tvx\tvy\tspin")
	}
	for _, b := range s.Bodies {
		fmt.Fprintf(table, "%s\t%v\t%v\t%v\t%v\t%v\t%v\n", b.Name, b.Position[0], b.Position[1], b.Angle, b.Velocity[0], b.Velocity[1], b.Spin)
	}
	return table.Flush()
}

// writeJSON writes one line in one call, so a reader on a pipe gets it at once.
func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
