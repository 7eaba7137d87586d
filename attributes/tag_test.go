package attributes_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func ExampleDefineTags() {
	status := attributes.DefineTags("status", "wet", "burning")
	wet, burning := status.Tag("wet"), status.Tag("burning")
	s, err := sim.New(sim.Config{Definitions: []sim.Definition{status}, Setup: func(w *ticklite.Writer) {
		log, torch := w.Spawn(), w.Spawn()
		wet.Add(w, log)
		burning.Add(w, log)
		burning.Add(w, torch)
		fmt.Println(slices.Collect(status.Of(w, log)), slices.Collect(burning.All(w)))
		burning.Remove(w, log)
		w.Despawn(torch)
		fmt.Println(slices.Collect(status.Of(w, log)), slices.Collect(burning.All(w)))
	}})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	// Output:
	// [status/burning status/wet] [0v1 1v1]
	// [status/wet] []
}

func TestBadTagsAreRefused(t *testing.T) {
	for want, tags := range map[string][]string{"1 to 256": nil, "twice": {"a", "a"}, "slash": {"a/b"}} {
		_, err := sim.New(sim.Config{Definitions: []sim.Definition{attributes.DefineTags("set", tags...)}})
		rig.Mentions(t, err, want)
	}
	rig.Mentions(t, rig.Panic(func() { status.Tag("dry") }), `"dry"`, "status/wet")
	view := rig.Pin(t, rig.New(t, sim.Config{}))
	rig.Mentions(t, rig.Panic(func() { wet.Has(view, 1) }), "Config.Definitions")
}

func TestABatchRequiresATag(t *testing.T) {
	s := rig.New(t, sim.Config{
		Definitions: related,
		Setup:       func(w *ticklite.Writer) { w.Spawn() },
		Systems: []harvester.System{{Name: "rain", Width: 2, Run: func(_ context.Context, w *harvester.Window) error {
			return w.Batch(0, func(b *harvester.Batch) {
				wet.Require(b, 1, false)
				wet.Add(b, 1)
				drop := b.Spawn()
				parent.Set(b, drop, 1)
				parent.Set(b, 1, drop)
				targets.Add(b, 1, drop)
			})
		}}},
	})
	rig.Steps(t, s, 12)
	view := rig.Pin(t, s)
	if got := fmt.Sprint(slices.Collect(parent.Children(view, 1)), slices.Collect(targets.Targets(view, 1)), parent.Get(view, 1)); got != "[1v1] [1v1] none" {
		t.Errorf("the children, targets and parent are %s", got)
	}
}
