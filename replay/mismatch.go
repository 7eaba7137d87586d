package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
)

// Mismatch says where two runs first differ. From a Player, A is the recording
// and B is the simulation.
type Mismatch struct {
	Tick cadence.Tick `json:"tick"`
	// Earliest is true if the runs are known to agree until the tick before.
	Earliest bool `json:"earliest"`
	// A and B are the hashes at Tick, in hex, or empty for a run that lacks it.
	A string `json:"a,omitempty"`
	B string `json:"b,omitempty"`
	// Rules lists how B's rules differ from A's.
	Rules []string `json:"rules,omitempty"`
	// Inputs lists the first few inputs that differ in the step that made Tick.
	Inputs []string `json:"inputs,omitempty"`
	// Fragments names the parts of the state that differ at Tick. Each has one chance
	// in 65,536 of being missed.
	Fragments []string `json:"fragments,omitempty"`
	// Fields compares two whole states, or is nil. If its tick is later than Tick,
	// it shows the effects as well as the cause, which may even be gone.
	Fields *save.Desync `json:"fields,omitempty"`
	// Note says why something above is missing.
	Note string `json:"note,omitempty"`

	played bool
}

// Error gives the whole report.
func (m *Mismatch) Error() string {
	heading := "the replays first differ at tick %d"
	switch {
	case m.played:
		heading = "the simulation first differs from the replay at tick %d (recorded | simulated)"
	case !m.Earliest:
		heading = "the replays differ at tick %d, and may have parted earlier"
	}
	lines := []string{fmt.Sprintf(heading, m.Tick)}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if m.A != "" && m.B != "" {
		add("hash: %s | %s", m.A, m.B)
	}
	for _, rule := range m.Rules {
		add("rules: %s", rule)
	}
	for _, input := range m.Inputs {
		add("input: %s", input)
	}
	if len(m.Fragments) > 0 {
		add("fragments: %s", strings.Join(m.Fragments, ", "))
	}
	if m.Fields != nil {
		if m.Fields.Tick > m.Tick {
			add("fields later, at tick %d, so with the effects mixed in:", m.Fields.Tick)
		} else {
			add("fields at tick %d:", m.Fields.Tick)
		}
		for _, difference := range m.Fields.Differences {
			add("  %v", difference)
		}
		if len(m.Fields.Differences) == 0 {
			add("  none: the states are alike but for their past")
		}
	}
	if m.Note != "" {
		add("%s", m.Note)
	}
	return strings.Join(lines, "\n  ")
}

// compare sets Fields. It leaves out the clock's link to the hash before, which
// only repeats that the runs have parted.
func (m *Mismatch) compare(a, b *save.File) {
	if m.Fields = save.Diff(a, b); m.Fields != nil {
		m.Fields.Differences = slices.DeleteFunc(m.Fields.Differences, func(d save.Difference) bool {
			return d.Fragment == "clock" && d.Field == "Previous"
		})
	}
}

func hex(hash uint64) string { return fmt.Sprintf("%016x", hash) }

// differing compares marks by name. A fragment that one side lacks holds nothing.
func differing(namesA []string, marksA []uint16, namesB []string, marksB []uint16) []string {
	changed := map[string]uint16{}
	for i, name := range namesA {
		changed[name] ^= marksA[i]
	}
	for i, name := range namesB {
		changed[name] ^= marksB[i]
	}
	names := slices.DeleteFunc(slices.Concat(namesA, namesB), func(name string) bool { return changed[name] == 0 })
	slices.Sort(names)
	return slices.Compact(names)
}
