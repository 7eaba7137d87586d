package trace

import (
	"context"
	"errors"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestRequestsAreInWordsAndInIssuedOrder(t *testing.T) {
	var ann, dead entity.ID
	s, tr := traced(t, sim.Config{
		Definitions: []sim.Definition{label.Name, mark},
		Setup: func(w *ticklite.Writer) {
			ann, dead = w.Spawn(), w.Spawn()
			label.Name.Set(w, ann, "Ann")
			w.Despawn(dead)
		},
		Systems: []harvester.System{{Name: "a", Width: 2, Run: func(_ context.Context, w *harvester.Window) error {
			return errors.Join(
				w.Batch(dead, func(b *harvester.Batch) {
					for i := range int64(PageRequests) {
						mark.Set(b, i)
					}
				}),
				w.Batch(ann, func(b *harvester.Batch) { mark.Set(b, 7); b.Despawn(dead) }),
				w.Batch(ann, func(b *harvester.Batch) { b.RequireAlive(dead); mark.Set(b, 8) }),
			)
		}}},
	})
	same(t, must(tr.Window(WindowQuery{System: "a"})), Window{System: "a", Due: 2, Requests: []Request{}})
	stepTo(t, s, 2)
	page := must(tr.Window(WindowQuery{System: "a"}))
	same(t, []int{page.Total, len(page.Requests), whole(tr).Systems[0].Windows[0].Skipped}, []int{PageRequests + 4, PageRequests, 2})
	same(t, page.Requests[:5], []Request{
		{Source: ann, SourceName: "Ann", Text: "set mark: 7"},
		{Source: ann, SourceName: "Ann", Text: "despawn on " + dead.String(), Skipped: true},
		{Source: ann, SourceName: "Ann", Text: "require alive on " + dead.String(), Guard: true},
		{Source: ann, SourceName: "Ann", Text: "set mark: 8", Skipped: true},
		{Source: dead, Text: "set mark: 0"},
	})
	same(t, must(tr.Window(WindowQuery{System: "a", Offset: PageRequests + 3})).Requests, []Request{{Source: dead, Text: "set mark: 199"}})
	for _, q := range []WindowQuery{{System: "b"}, {System: "a", Offset: -1}} {
		if _, err := tr.Window(q); err == nil {
			t.Errorf("%+v was taken", q)
		}
	}
}

func TestBlocksGoWhenThereAreTooManyBytes(t *testing.T) {
	var s shelf
	var gone []bool
	var blocks []*block
	room := make([]byte, MaxBlockBytes)
	for _, size := range []int{MaxBlockBytes / 2, MaxBlockBytes / 4, MaxBlockBytes, MaxBlockBytes / 2} {
		blocks = append(blocks, s.add(probe.Window{Block: room[:size:size]}, 1))
		s.trim(1)
	}
	for _, b := range blocks {
		gone = append(gone, b.gone && b.bytes == nil)
	}
	same(t, gone, []bool{true, false, true, false})
}
