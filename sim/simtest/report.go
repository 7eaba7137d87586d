package simtest

import (
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
)

// maxShown bounds the differences in the text of a Finding.
const maxShown = 10

// Report is the outcome of a check.
type Report struct {
	Seed   uint64  `json:"seed,string"`
	Trials []Trial `json:"trials"`
	// Finding is nil if the game passed. Otherwise it is that of the first trial in
	// the list that failed, which disturbs the game least.
	Finding *Finding `json:"finding,omitempty"`
	// A check that passed says nothing of the commands in NeverGiven, nor of what is in
	// NeverRan: the kinds of which no ticklite was ever due, and, as "job/" and a name,
	// the jobs that never came due. The library's own, such as stock kinds, are left out.
	NeverGiven []string `json:"never_given,omitempty"`
	NeverRan   []string `json:"never_ran,omitempty"`
}

// Trial is how one way of running the game fared.
type Trial struct {
	Name string `json:"name"`
	// Tick is where it failed, or else how far it came. All stop soon after one fails.
	Tick   cadence.Tick `json:"tick"`
	Failed bool         `json:"failed"`
}

// Finding is a fault in the game.
type Finding struct {
	Trial string `json:"trial"`
	// Tick is the first state that was wrong, or that a step failed to make.
	Tick cadence.Tick `json:"tick"`
	// The one to blame, if known: a ticklite's kind and id, or a system.
	Ticklite string `json:"ticklite,omitempty"`
	ID       uint64 `json:"id,omitzero"`
	System   string `json:"system,omitempty"`
	// What says what went wrong.
	What string `json:"what"`
	// Differences have the reference's value as A, and the trial's as B. For a write
	// to another ticklite they have the values before and after.
	Differences []save.Difference `json:"differences,omitempty"`
	// Cause is the likely cause, with its remedy.
	Cause string `json:"cause"`
}

// String gives a line for each trial, and then the finding or what was never reached.
func (r Report) String() string {
	var text strings.Builder
	for _, t := range r.Trials {
		fmt.Fprintln(&text, t)
	}
	if r.Finding != nil {
		fmt.Fprintf(&text, "\n%v", r.Finding)
	}
	return text.String() + r.gaps()
}

// gaps gives what was never reached and the remedy, or nothing.
func (r Report) gaps() (text string) {
	if len(r.NeverGiven) > 0 {
		text += fmt.Sprintf("%-14s %s\n", "never given", strings.Join(r.NeverGiven, ", "))
	}
	if len(r.NeverRan) > 0 {
		text += fmt.Sprintf("%-14s %s\n", "never ran", strings.Join(r.NeverRan, ", "))
	}
	if text != "" {
		text += "To check those too, give orders in Options.Inputs, or raise Options.Ticks.\n"
	}
	return text
}

func (t Trial) String() string {
	switch {
	case t.Failed:
		return fmt.Sprintf("%-14s FAILED at tick %d", t.Name, t.Tick)
	case t.Tick == 0:
		return fmt.Sprintf("%-14s not run", t.Name)
	}
	return fmt.Sprintf("%-14s ok to tick %d", t.Name, t.Tick)
}

func (f *Finding) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Trial %q, tick %d: %s\n", f.Trial, f.Tick, f.What)
	for _, d := range f.Differences[:min(len(f.Differences), maxShown)] {
		fmt.Fprintf(&text, "  %v\n", d)
	}
	if more := len(f.Differences) - maxShown; more > 0 {
		fmt.Fprintf(&text, "  and %d more\n", more)
	}
	switch {
	case f.System != "":
		fmt.Fprintf(&text, "Blame: system %q\n", f.System)
	case f.Ticklite != "":
		fmt.Fprintf(&text, "Blame: ticklite %q #%d\n", f.Ticklite, f.ID)
	}
	fmt.Fprintf(&text, "Likely cause: %s.\n", f.Cause)
	return text.String()
}
