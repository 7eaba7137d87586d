package simtest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/save"
)

// blame explains the first state of a run that is not the reference's. It leaves
// the reference at that tick, with its records as they were.
func (c *checker) blame(ctx context.Context, r *run) *Finding {
	f := &Finding{Tick: r.sim.Tick(), What: errDiffers.Error() + " (reference | trial)", Cause: causeUnknown}
	a, errA := c.reference.sim.SaveAt(f.Tick)
	b, errB := r.sim.Save()
	if err := cmp.Or(errA, errB); err != nil {
		f.What = fmt.Sprintf("%v, and cannot be shown: %v", errDiffers, err)
	} else if desync := save.Diff(a, b); desync != nil {
		f.Differences = desync.Differences
	}
	first := func(match func(save.Difference) bool) (d save.Difference, ok bool) {
		if i := slices.IndexFunc(f.Differences, match); i >= 0 {
			return f.Differences[i], true
		}
		return d, false
	}
	if f.Tick == 0 {
		f.Cause = causeSetup
		return f
	}
	if _, ok := first(isInput); ok {
		f.Cause = causeInputs
		return f
	}
	// A block comes from a view that both runs shared, so it is no mere effect.
	if d, ok := first(func(d save.Difference) bool { return d.System != "" }); ok {
		f.System, f.Cause = d.System, r.system
		return f
	}
	d, ok := firstWrite(c.record(f.Tick).writes, r.journal.Entries, r.world().Signatures())
	if ok {
		f.Differences = slices.Insert(f.Differences, 0, d)
	} else if d, ok = first(func(d save.Difference) bool { return d.Ticklite != "" }); !ok {
		return f
	}
	f.Ticklite, f.ID = d.Ticklite, d.ID
	f.Cause = cmp.Or(c.reference.retake(ctx, f), r.ticklite)
	return f
}

func isInput(d save.Difference) bool {
	return d.Fragment == "held" || d.Fragment == "vacant seats" || strings.HasPrefix(d.Fragment, "commands/")
}

// firstWrite returns the first write that differs between two takes of a step.
// Its author saw the same world in both.
func firstWrite(a, b []state.Entry, signatures []state.Signature) (save.Difference, bool) {
	same := 0
	for same < min(len(a), len(b)) && a[same].Author == b[same].Author && bytes.Equal(a[same].Request, b[same].Request) {
		same++
	}
	var authors []state.Author
	for _, writes := range [][]state.Entry{a, b} {
		if same < len(writes) {
			authors = append(authors, writes[same].Author)
		}
	}
	if len(authors) == 0 {
		return save.Difference{}, false
	}
	// Of two authors, the one whose turn came first made a write more.
	author := slices.MinFunc(authors, func(x, y state.Author) int { return cmp.Or(cmp.Compare(x.Rank, y.Rank), cmp.Compare(x.ID, y.ID)) })
	describe := func(writes []state.Entry) string {
		if same == len(writes) || writes[same].Author != author {
			return "none"
		}
		request, _, _ := state.NextRequest(writes[same].Request)
		return fmt.Sprintf("%.400s", request.Describe(signatures))
	}
	earlier := 0
	for _, write := range a[:same] {
		if write.Author == author {
			earlier++
		}
	}
	return save.Difference{
		Fragment: "writes", Ticklite: author.Kind, ID: author.ID, Field: fmt.Sprintf("write %d", earlier), A: describe(a), B: describe(b),
	}, true
}
