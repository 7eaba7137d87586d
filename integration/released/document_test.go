package released_test

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func exportOf(t *testing.T, s *sim.Sim, o document.Options) []byte {
	return must(document.Export(rig.Pin(t, s), o))
}

func patch(t *testing.T, s *sim.Sim, name string) ticklite.Order {
	return must(document.Patch(rig.Pin(t, s), name, frozen.Read(t, "v1/"+name+".patch.json")))
}

func TestReleasedDocumentsLoadAndPatchAsBefore(t *testing.T) {
	config := game(t)
	config.Systems = nil
	s := rig.New(t, then(config, func(w *ticklite.Writer) { must(document.Load(w, "prefab", frozen.Read(t, "v1/prefab.document.json"))) }))
	frozen.JSON(t, "v1/made/prefab.export.json", exportOf(t, s, document.Options{}))

	// Tools store content hashes, to tell what has changed since.
	var hashes []string
	v := rig.Pin(t, s)
	for id := range v.Entities() {
		hashes = append(hashes, fmt.Sprintf("%v has content %016x", id, document.Hash(v, id)))
	}
	for _, name := range []string{"edit", "retiming", "removal"} {
		rig.Steps(t, s, 1, ticklite.Input{Orders: []ticklite.Order{patch(t, s, name)}})
		if skipped := document.Skipped(rig.Pin(t, s)); len(skipped) > 0 {
			t.Errorf("the patch %q was skipped", name)
		}
		frozen.JSON(t, "v1/made/"+name+".export.json", exportOf(t, s, document.Options{LiveIDs: true}))
	}
	rig.Steps(t, s, 57)
	frozen.Facts(t, "v1/made/prefab.txt", append(hashes, fmt.Sprintf("tick 60 has hash %016x", s.Hash())))
}

func TestAReleasedExportLoadsWhole(t *testing.T) {
	for _, name := range []string{"v1/made/prefab.export.json", "v1/made/played.export.json"} {
		released := frozen.Made(t, name, func() []byte {
			s := rig.New(t, game(t))
			play(t, s, saveTick)
			return exportOf(t, s, document.Options{})
		})
		config := game(t)
		config.Systems, config.Setup = nil, func(w *ticklite.Writer) { must(document.Load(w, name, released)) }
		frozen.Keeps(t, name, released, exportOf(t, rig.New(t, config), document.Options{}))
	}
}
