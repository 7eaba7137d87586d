package save

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

const (
	// maxDifferences bounds those of one fragment in a Desync.
	maxDifferences = 5
	maxValueText   = 400
)

// Desync says where two runs first differ.
type Desync struct {
	Tick cadence.Tick `json:"tick"`
	// Earliest is true if the runs are known to agree until the tick before. If not,
	// they may have parted earlier than the files reach.
	Earliest bool `json:"earliest"`
	// Later is set if the two share no tick. Their last states are then compared,
	// which are those of Tick and of Later.
	Later cadence.Tick `json:"later,omitzero"`
	// Rules lists how the second run's rules differ from the first's.
	Rules []string `json:"rules,omitempty"`
	// Differences are in the order of a step, so that a cause comes before its
	// effects: inputs, systems' blocks, ticklites, attributes, entities, physics.
	Differences []Difference `json:"differences"`
}

// Difference is one field that differs.
type Difference struct {
	// Fragment names the part of the state, such as "attributes/health".
	Fragment string `json:"fragment"`
	// Entity is the row's own, a ticklite's owner or a request's source, or zero.
	Entity entity.ID `json:"entity,omitzero"`
	// Ticklite is the kind, and ID the instance, if the row is a ticklite's.
	Ticklite string `json:"ticklite,omitempty"`
	ID       uint64 `json:"id,omitzero"`
	// System is set if the difference is in a system's block.
	System string `json:"system,omitempty"`
	Field  string `json:"field"`
	// A and B are the two values: JSON, or a request in words.
	A string `json:"a"`
	B string `json:"b"`
}

func (d Difference) String() string {
	where := []string{d.Fragment}
	switch {
	case d.System != "":
		where[0] = fmt.Sprintf("system %q", d.System)
	case d.Ticklite != "":
		where[0] = fmt.Sprintf("ticklite %q #%d", d.Ticklite, d.ID)
	}
	if d.Entity != 0 {
		where = append(where, "entity "+d.Entity.String())
	}
	if d.Field != "" {
		where = append(where, d.Field)
	}
	return fmt.Sprintf("%s: %s | %s", strings.Join(where, ", "), d.A, d.B)
}

// Error gives the whole report, a line for each difference.
func (d *Desync) Error() string {
	text := fmt.Sprintf("the runs first differ at tick %d", d.Tick)
	if d.Later != 0 {
		text = fmt.Sprintf("the saves share no tick, so this compares tick %d with tick %d; that shows change, not a desync", d.Tick, d.Later)
	} else if !d.Earliest {
		text = fmt.Sprintf("the runs differ at tick %d, and may have parted earlier", d.Tick)
	}
	for _, rule := range d.Rules {
		text += "\n  rules: " + rule
	}
	for _, difference := range d.Differences {
		text += "\n  " + difference.String()
	}
	return text
}

// Diff returns where two saves first differ, among the ticks that both hold, or
// nil if they are alike. If they agree there but end on different ticks, or share
// none, it compares their last states.
func Diff(a, b *File) *Desync {
	d := &Desync{Rules: a.Rules.Changes(b.Rules)}
	first, last := max(a.First(), b.First()), min(a.Tick, b.Tick)
	for d.Tick = first; d.Tick <= last; d.Tick++ {
		if a.steps[d.Tick-a.First()].hash != b.steps[d.Tick-b.First()].hash {
			x, y := a.contents(d.Tick), b.contents(d.Tick)
			d.Earliest, d.Differences = x.previous() == y.previous(), compare(x, y)
			return d
		}
	}
	if a.Tick == b.Tick && len(d.Rules) == 0 {
		return nil
	}
	d.Tick, d.Earliest, d.Differences = last, false, compare(a.contents(a.Tick), b.contents(b.Tick))
	if first > last {
		d.Later = max(a.Tick, b.Tick)
	} else if a.Tick != b.Tick {
		d.Tick, d.Earliest = last+1, true
	}
	return d
}

// previous returns the hash of the state before, as the clock keeps it.
func (c *contents) previous() uint64 { return c.word("clock", 0, 2) }

// stage orders a column by when a step writes it.
func stage(column string) int {
	family, _, _ := strings.Cut(column, "/")
	stages := []string{"vacant seats", "held", "commands", "blocks", "ticklites", "schedules", "attributes", "entities", "physics"}
	if i := slices.Index(stages, family); i >= 0 {
		return i
	}
	return len(stages)
}

func compare(a, b *contents) (found []Difference) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a.columns)), maps.Keys(b.columns))
	slices.SortFunc(names, func(x, y string) int { return cmp.Or(cmp.Compare(stage(x), stage(y)), cmp.Compare(x, y)) })
	for _, name := range slices.Compact(names) {
		switch x, y := a.columns[name], b.columns[name]; {
		case x == nil || y == nil || x.Form != y.Form || x.Row.String() != y.Row.String():
			found = append(found, Difference{Fragment: name, Field: "type", A: x.describe(), B: y.describe()})
		case isBlock(name):
			found = append(found, compareBlocks(name, a.block(x), b.block(y))...)
		default:
			found = append(found, compareRows(a, b, x, y)...)
		}
	}
	for i, d := range found {
		found[i].A, found[i].B = fmt.Sprintf("%.*s", maxValueText, d.A), fmt.Sprintf("%.*s", maxValueText, d.B)
	}
	return found
}

func (c *column) describe() string {
	if c == nil {
		return "none"
	}
	return fmt.Sprintf("%s of %v", c.Form, c.Row)
}

// compareBlocks gives only the first request that differs, as one more or fewer
// shifts all the rest.
func compareBlocks(name string, a, b []request) []Difference {
	for i := range max(len(a), len(b)) {
		x, y := request{Text: "none"}, request{Text: "none"}
		if i < len(a) {
			x = a[i]
		}
		if i < len(b) {
			y = b[i]
		}
		if x.Source != y.Source || !bytes.Equal(x.bytes, y.bytes) {
			_, system := owner(name)
			return []Difference{{Fragment: name, System: system, Entity: cmp.Or(x.Source, y.Source), Field: "request " + strconv.Itoa(i), A: x.Text, B: y.Text}}
		}
	}
	return nil
}

func compareRows(a, b *contents, x, y *column) (found []Difference) {
	if x.length != y.length {
		found = append(found, Difference{Fragment: x.Name, Field: "length", A: strconv.Itoa(x.length), B: strconv.Itoa(y.length)})
	}
	for _, index := range written(x, y) {
		if bytes.Equal(x.pages[index], y.pages[index]) {
			continue
		}
		for row := index * x.Form.Rows(); row < (index+1)*x.Form.Rows(); row++ {
			if len(found) >= maxDifferences {
				return found
			}
			fields, _ := codec.Diff(x.Row, x.row(row), y.row(row), maxDifferences-len(found))
			for _, field := range fields {
				found = append(found, locate(a, b, x, y, row, field))
			}
		}
	}
	return found
}

// locate says whose a differing field is.
func locate(a, b *contents, x, y *column, row int, field codec.Difference) Difference {
	d := Difference{Fragment: x.Name, Field: field.Path, A: field.A, B: field.B}
	if d.Entity, d.ID = a.subject(x, row); d.Entity == 0 && d.ID == 0 {
		d.Entity, d.ID = b.subject(y, row)
	}
	kind, name := owner(x.Name)
	if rest, ok := strings.CutPrefix(d.Field, "Value"); ok && wrapsValue(x.Column) {
		d.Field = name + rest
	}
	switch {
	case kind == "ticklite":
		d.Ticklite = name
	case d.Entity == 0 && x.Form.Rows() > 1:
		d.Field = strings.TrimSuffix(fmt.Sprintf("[%d].%s", row, d.Field), ".")
	}
	return d
}
