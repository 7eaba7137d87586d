package released_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

func TestAReleasedSceneMakesTheSameWorld(t *testing.T) {
	s := rig.New(t, game(t))
	frozen.JSON(t, "v1/made/game.export.json", must(document.Export(rig.Pin(t, s), document.Options{LiveIDs: true})))

	// A save's Meta may hold this form, with the tables written in.
	source := frozen.Made(t, "v1/made/game.source.json", func() []byte {
		return must(scene.Load(frozen.Path(t, "v1/game.scene.json"), registry(guardTree(t)))).Source()
	})
	config := must(scene.Parse("source", source, registry(guardTree(t)))).Config()
	config.Version = "1.0"
	if err := s.Rules().Check(rig.New(t, config).Rules()); err != nil {
		t.Error(err)
	}
}

func TestAReleasedSceneNamesTheSamePrograms(t *testing.T) {
	level := must(scene.Load(frozen.Path(t, "v1/programs.scene.json"), nil))
	describe := func(name string, settings ...any) string { return fmt.Sprint(name, settings) }
	var got []string
	for _, s := range level.Config().Systems {
		got = append(got, describe(s.Name, s.Width, s.Lag, s.Offset, s.Mode, s.Late, s.MaxAge))
	}
	if want := []string{
		describe("child", 12, 3, 5, harvester.Owned, harvester.Defer, 120),
		describe("hasty", 8, 0, 0, harvester.Owned, harvester.Drop, 0),
		describe("remote", 8, 0, 0, harvester.Mirrored, harvester.Wait, 0),
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	// A program that is not allowed fails its window, and says what it would have run.
	for _, system := range level.Config().Systems {
		system.Mode, system.Late, system.MaxAge = harvester.Mirrored, harvester.Wait, 0
		s := rig.New(t, sim.Config{Systems: []harvester.System{system}})
		var err error
		for err == nil && s.Tick() < 40 {
			err = s.StepWait(t.Context())
		}
		rig.Mentions(t, err, map[string]string{"child": "ai.py", "hasty": "./quick", "remote": "ws://127.0.0.1:1/ai"}[system.Name])
	}
}
