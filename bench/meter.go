package bench

import (
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// meter takes a trial's figures from a simulation, by either clock.
type meter struct {
	sim     *sim.Sim
	at      setting
	index   int               // of the system in stats
	stats   []harvester.Stats // after the last step
	first   cadence.Tick
	made    []time.Duration // when each state from first came to exist
	verdict harvester.Verdict

	stalled, missed        int
	delay, lateness, think []time.Duration
}

// newMeter starts at the current state, which must be the start of a window.
func newMeter(s *sim.Sim, system string, at setting, now time.Duration) *meter {
	m := &meter{sim: s, at: at, stats: s.Stats(), first: s.Tick(), made: []time.Duration{now}}
	m.index = slices.IndexFunc(m.stats, func(s harvester.Stats) bool { return s.System == system })
	s.Watch(func(p sim.Progress) {
		for _, v := range p.Verdicts {
			if v.System == system {
				m.verdict = v
			}
		}
	})
	return m
}

// stepped records the step that has just ended, which the pacer gave out late by
// some time. It returns how long that step waited at the gate, and the failure of
// a system that the simulation went on without.
func (m *meter) stepped(now, late time.Duration) (waited time.Duration, err error) {
	before := m.stats
	m.stats = m.sim.Stats()
	for i, s := range m.stats {
		if s.Stalls > before[i].Stalls {
			waited += max(0, -s.Slack.Last)
		}
		if s.Failures > before[i].Failures {
			err = s.LastError
		}
	}
	m.made, m.lateness = append(m.made, now), append(m.lateness, late+waited)
	ticks := len(m.lateness)
	was, is := &before[m.index], &m.stats[m.index]
	if is.Stalls > was.Stalls {
		m.stalled++
	}
	switch {
	case is.Windows > was.Windows:
		seen := ticks - m.at.width
		if m.verdict.Block != nil { // the system is owned, so its block may have been deferred
			seen = int(m.verdict.Start - m.first)
		}
		if seen >= 0 {
			m.delay, m.think = append(m.delay, now-m.made[seen]), append(m.think, is.Think.Last)
		}
	case ticks%m.at.width == 0:
		m.missed++
	}
	return waited, err
}

func (m *meter) trial() Trial {
	ticks := len(m.lateness)
	if ticks == 0 {
		return Trial{}
	}
	return Trial{
		Width: m.at.width, Ticks: int64(ticks), Blocks: len(m.delay),
		Delay: spreadOf(m.delay), Lateness: spreadOf(m.lateness), Think: spreadOf(m.think),
		Stalled: float64(m.stalled) / float64(ticks), Missed: float64(m.missed) / float64(ticks),
		Speed: float64(ticks) / float64(m.at.rate) / max(m.made[ticks]-m.made[0], 1).Seconds(),
	}
}

// spreadOf sorts samples, and takes percentiles by nearest rank.
func spreadOf(samples []time.Duration) Spread {
	if len(samples) == 0 {
		return Spread{}
	}
	slices.Sort(samples)
	rank := func(percent int) time.Duration { return samples[(len(samples)*percent+99)/100-1] }
	return Spread{P50: rank(50), P99: rank(99), Max: rank(100)}
}
