package trace

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/viewer/internal/picture"
)

// PageRequests is the most requests in one Window.
const PageRequests = 200

// WindowQuery asks for a window's requests from an Offset. Without a Job, it takes
// all of that kind's jobs with that View together.
type WindowQuery struct {
	System string       `json:"system"`
	View   cadence.Tick `json:"view"`
	Job    uint64       `json:"job"`
	Offset int          `json:"offset"`
}

// Window is a page of a block. A window that has issued none has no requests.
type Window struct {
	System string       `json:"system"`
	View   cadence.Tick `json:"view"`
	Due    cadence.Tick `json:"due"`
	// Total counts the requirements too.
	Total int `json:"total"`
	// Gone is set if the window or its block is not in the record.
	Gone     bool      `json:"gone"`
	Requests []Request `json:"requests"`
}

// Request is a write or, if it is a Guard, a requirement.
type Request struct {
	Source entity.ID `json:"source"`
	// SourceName is what the source is called now.
	SourceName string `json:"sourceName"`
	Text       string `json:"text"`
	Skipped    bool   `json:"skipped"`
	Guard      bool   `json:"guard"`
}

// Window answers a query. It fails for an unknown system or a negative offset.
func (t *Trace) Window(q WindowQuery) (Window, error) {
	source := slices.IndexFunc(t.subject.Sources, func(s probe.Source) bool { return s.Name == q.System })
	if source < 0 {
		return Window{}, fmt.Errorf("there is no system %.64q: use a name from the timeline", q.System)
	}
	if q.Offset < 0 {
		return Window{}, fmt.Errorf("the offset is %d: use 0 or more", q.Offset)
	}
	lives, _, _ := t.copyLives(nil, source)
	lives = slices.DeleteFunc(lives, func(w life) bool { return w.undone || w.view != q.View || q.Job != 0 && w.job != q.Job })
	slices.SortFunc(lives, func(a, b life) int { return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.job, b.job)) })
	out := Window{System: q.System, View: q.View, Gone: len(lives) == 0, Requests: []Request{}}
	for _, w := range lives {
		if out.Due = w.due; w.block != nil {
			t.list(&out, t.copyBlock(w.block), q.Offset)
		}
	}
	if now, err := t.sampler.sim.Pin(); err == nil { // with every view held, the names are left out
		defer now.Release()
		for i, r := range out.Requests {
			out.Requests[i].SourceName = picture.Name(now, r.Source)
		}
	}
	return out, nil
}

func (t *Trace) copyBlock(b *block) block {
	t.mu.Lock()
	defer t.mu.Unlock()
	return *b
}

// list counts a block's requests, and puts those on the page into words.
func (t *Trace) list(out *Window, b block, offset int) {
	out.Gone = out.Gone || b.gone
	writes := 0
	for r := range state.RequestsOf(b.bytes) {
		guard := slices.ContainsFunc(t.subject.Requirements, func(name string) bool { return name == string(r.Verb) })
		if out.Total >= offset && len(out.Requests) < PageRequests {
			_, skipped := slices.BinarySearch(b.skipped, writes)
			out.Requests = append(out.Requests, Request{Source: r.Source, Text: r.Describe(t.subject.Signatures), Skipped: skipped && !guard, Guard: guard})
		}
		if out.Total++; !guard {
			writes++
		}
	}
}
