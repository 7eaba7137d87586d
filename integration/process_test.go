package integration_test

import (
	"slices"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
)

func smallArena(t testing.TB) sim.Config {
	config, err := arena.Config(arena.Options{Agents: 20})
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestEightSimulationsShareAProcess(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	config := smallArena(t)
	alone := rig.New(t, config)
	want := rig.Steps(t, alone, 160)
	sims := []*sim.Sim{alone}
	var group sync.WaitGroup
	for range 8 {
		s := rig.New(t, config)
		sims = append(sims, s)
		group.Go(func() {
			for _, hash := range want {
				if err := s.StepWait(t.Context()); err != nil || s.Hash() != hash {
					t.Errorf("tick %d: error %v, or another hash than when alone", s.Tick(), err)
					return
				}
			}
		})
	}
	group.Wait()
	for _, s := range sims {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestEightGoroutinesQueryOneViewWhileTicksGoOn(t *testing.T) {
	config := smallArena(t)
	config.History = 2
	s := rig.New(t, config)
	rig.Steps(t, s, 50)
	view := rig.Pin(t, s)
	want := survey(t, view.Physics())
	ticks := make(chan struct{})
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range ticks {
				if !slices.Equal(survey(t, view.Physics()), want) {
					t.Error("the view changed")
				}
				if own, err := s.Pin(); err != nil {
					t.Error(err)
				} else {
					survey(t, own.Physics())
					own.Release()
				}
			}
		})
	}
	defer group.Wait()
	defer close(ticks)
	for range 80 {
		ticks <- struct{}{}
		rig.Steps(t, s, 1)
	}
}
