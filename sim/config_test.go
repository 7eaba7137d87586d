package sim_test

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type floaty struct{ Stats struct{ speed float64 } }

func (*floaty) Apply(*ticklite.Writer) {}

type misdeclared struct{ rig.Scripted }

func (*misdeclared) Expire() {}

func idle(context.Context, *harvester.Window) error { return nil }

func TestBadConfigsNameTheFieldAndTheRemedy(t *testing.T) {
	defining := func(d ...sim.Definition) sim.Config { return sim.Config{Definitions: d} }
	running := func(s ...harvester.System) sim.Config { return sim.Config{Systems: s} }
	kind := func(options ...ticklite.Option) sim.Config {
		return defining(ticklite.Define[rig.Scripted]("k", options...))
	}
	for _, c := range []struct {
		config  sim.Config
		phrases []string
	}{
		{sim.Config{Rate: 1001, Workers: -1}, []string{"Config.Rate is 1001", "up to 1000", "Config.Workers is -1"}},
		{sim.Config{History: -1, Jitter: time.Hour}, []string{"Config.History", "Config.Jitter"}},
		{sim.Config{InputLookback: 5000}, []string{"Config.InputLookback", "0 to 4096"}},
		{defining(ticklite.Define[floaty]("drift")), []string{`ticklite "drift"`, "Stats.speed", "fixed.Q32"}},
		{defining(attributes.Define[int]("n"), ticklite.DefineCommand[[]byte]("say")), []string{`attribute "n"`, "int64", `command "say"`, "plain.List"}},
		{defining(attributes.Define[bool]("a"), attributes.DefineGlobal[bool]("a")), []string{"defined twice", "its own name"}},
		{defining(attributes.Define[bool]("a", attributes.Lookback(-1))), []string{`attribute "a"`, "lookback is -1"}},
		{defining(attributes.Define[bool]("")), []string{"printable text"}},
		{defining(attributes.Attribute[bool]{}), []string{"definition 0 is nil"}},
		{defining(ticklite.Define[misdeclared]("m")), []string{"Expire(w *ticklite.Writer, why ticklite.Ending)"}},
		{kind(ticklite.Every(0)), []string{"Every(0)", "use 1 to"}},
		{kind(ticklite.For(0)), []string{"For(0)", "leave it out"}},
		{kind(ticklite.Offset(-1)), []string{"Offset(-1)"}},
		{kind(ticklite.In(9)), []string{"no phase 9"}},
		{kind(ticklite.Owner(1)), []string{"pass Owner to Add"}},
		{running(harvester.System{Name: "ai"}), []string{`system "ai"`, "Run is nil"}},
		{running(harvester.System{Name: "ai", Run: idle, Late: harvester.Drop}), []string{"set Mode to Owned"}},
		{running(harvester.System{Name: "ai", Run: idle, MaxAge: 9}), []string{"MaxAge is 9", "Defer"}},
		{running(harvester.System{Name: "ai", Run: idle, Inbox: new(harvester.Inbox)}), []string{"keep one"}},
		{running(harvester.System{Name: "ai", Run: idle, Restore: func([]byte) error { return nil }}), []string{"both or neither"}},
		{defining(harvester.DefineJob[bool]("j", harvester.JobConfig{}, nil)), []string{`job "j"`, "function is nil"}},
		{running(harvester.System{Run: idle}), []string{"Name must be"}},
		{running(harvester.System{Name: "ai", Run: idle, Lag: 8}), []string{`system "ai"`, "Lag"}},
		{running(harvester.System{Name: "ai", Run: idle}, harvester.System{Name: "ai", Run: idle}), []string{"give each its own"}},
		{sim.Config{Setup: func(w *ticklite.Writer) { rig.Scripts.Add(w, rig.Scripted{}) }}, []string{"setup failed", `ticklite "script"`, "Config.Definitions", "config_test.go"}},
	} {
		_, err := sim.New(c.config)
		rig.Mentions(t, err, c.phrases...)
	}
}

func TestANarrowCadenceDrawsAWarning(t *testing.T) {
	var log bytes.Buffer
	rig.New(t, sim.Config{
		Logger:  slog.New(slog.NewTextHandler(&log, nil)),
		Systems: []harvester.System{{Name: "wide", Run: idle, Lag: 4}, {Name: "hasty", Run: idle, Lag: 5}},
	})
	if strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "system=hasty") {
		t.Errorf("the log is %q", &log)
	}
}
