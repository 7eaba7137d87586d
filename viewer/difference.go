package viewer

import (
	"context"
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
)

type difference struct {
	Tick     cadence.Tick      `json:"tick"`
	Earliest bool              `json:"earliest"`
	Summary  string            `json:"summary"`
	Rules    []string          `json:"rules"`
	Fields   []save.Difference `json:"fields"`
}

// newDifference makes lists that are empty and not null, as the page expects.
func newDifference(tick cadence.Tick, earliest bool, rules []string) *difference {
	d := &difference{Tick: tick, Earliest: earliest, Rules: append([]string{}, rules...), Fields: []save.Difference{}}
	d.Summary = fmt.Sprintf("The runs earliest differ at tick %d.", tick)
	if !earliest {
		d.Summary = fmt.Sprintf("The runs differ at tick %d, and may have parted earlier.", tick)
	}
	return d
}

// betweenSaves returns the difference, or nil, and the tick to open at.
func betweenSaves(a, b *save.File) (*difference, cadence.Tick) {
	desync, last := save.Diff(a, b), max(a.Tick, b.Tick)
	if desync == nil {
		return nil, last
	}
	d := newDifference(desync.Tick, desync.Earliest, desync.Rules)
	d.Fields = append(d.Fields, desync.Differences...)
	ends := fmt.Sprintf("The fields compare tick %d with tick %d, which shows change and not a desync.", a.Tick, b.Tick)
	switch {
	case desync.Later != 0:
		d.Tick, d.Summary = last, "The saves share no tick. "+ends
	case desync.Tick > min(a.Tick, b.Tick):
		d.Tick, d.Summary = last, "The saves agree on the ticks that they share. "+ends
	case len(d.Fields) == 0 && a.Hash == b.Hash:
		d.Summary = "The states agree, and only the rules differ."
	}
	return d, d.Tick
}

// betweenReplays is as betweenSaves, and moves the players.
func betweenReplays(a, b *replay.Replay, x, y *replay.Player) (*difference, cadence.Tick, error) {
	m, err := replay.Diff(a, b)
	if m == nil || err != nil {
		return nil, a.Start.Tick, err
	}
	unrefined := m.Refine(context.Background(), x, y)
	d := newDifference(m.Tick, m.Earliest, m.Rules)
	if m.A == m.B {
		d.Summary = "No hash differs: " + m.Note + "."
		return d, m.Tick, nil
	}
	if len(m.Inputs) > 0 {
		d.Summary += " Their inputs differ: " + strings.Join(m.Inputs, "; ") + "."
	}
	if m.Fields != nil {
		d.Fields = append(d.Fields, m.Fields.Differences...)
	}
	if unrefined != nil {
		d.Summary += " One of them does not play as it was recorded."
		if m.Fields != nil {
			d.Summary += fmt.Sprintf(" The fields are from the recorded states of tick %d.", m.Fields.Tick)
		}
	}
	if m.Note != "" {
		d.Summary += " Note that " + m.Note + "."
	}
	return d, m.Tick, nil
}
