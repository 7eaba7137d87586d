package document_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestTicksAndTicklitesAreTranslatedInListsAndGrids(t *testing.T) {
	type diary struct {
		Due   plain.Grid[cadence.Tick]
		Tasks plain.List[ticklite.ID]
	}
	diaries := attributes.DefineGlobal[diary]("diary")
	config := game(func(w *ticklite.Writer) {
		ended := burns.Add(w, burn{})
		w.Cancel(ended)
		diaries.Set(w, diary{plain.NewGrid[cadence.Tick](2, 2).With(plain.Pt(0, 1), 3).With(plain.Pt(1, 1), 25), plain.ListOf(0, ended, burns.Add(w, burn{}))})
	})
	config.Definitions = append(config.Definitions, diaries)
	s := rig.New(t, config)
	rig.Steps(t, s, 10)
	for live, ticks := range map[bool][]cadence.Tick{false: {0, -7, 15}, true: {0, 3, 25}} {
		data := export(t, rig.Pin(t, s), document.Options{LiveIDs: live})
		config.Setup = func(w *ticklite.Writer) {
			w.Cancel(burns.Add(w, burn{}))
			burns.Add(w, burn{})
			if _, err := document.Load(w, "", []byte(data)); err != nil {
				t.Fatal(err)
			}
		}
		v := rig.Pin(t, rig.New(t, config))
		d := diaries.Get(v)
		if got := []cadence.Tick{d.Due.At(plain.Pt(0, 0)), d.Due.At(plain.Pt(0, 1)), d.Due.At(plain.Pt(1, 1))}; !slices.Equal(got, ticks) {
			t.Errorf("the ticks are %v", got)
		}
		if _, running := burns.Get(v, d.Tasks.At(1)); running && !live || d.Tasks.At(0) != 0 || d.Tasks.At(1) == 0 || d.Tasks.At(2) != 3 {
			t.Errorf("the ticklites are %v", d.Tasks)
		}
	}
}
