package trace

import (
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/shadow"
)

// The limits of History.
const (
	// HistoryTicks is how far back it goes: five seconds at the default rate.
	HistoryTicks = 600
	// MaxSeries bounds the numbers that are followed for one entity.
	MaxSeries = 64
	// MaxFollowed bounds the entities. The one asked about longest ago makes way.
	MaxFollowed = 8
	// MaxSampled bounds the bytes of a value that is sampled. One that is found to be
	// larger is left out for as long as its entity is followed.
	MaxSampled = 64 << 10
	// FollowFor is how long an entity is sampled after it was last asked about.
	FollowFor = 10 * time.Second
)

// HistoryQuery names an entity, or with the zero ID the globals.
type HistoryQuery struct {
	ID entity.ID `json:"id"`
}

// History is an entity's numbers over the recent ticks.
type History struct {
	Series []Series `json:"series"`
}

// Series is one number. Ticks ascend, and leave out those without it or a sample.
type Series struct {
	Name   string         `json:"name"`
	Ticks  []cadence.Tick `json:"ticks"`
	Values []float64      `json:"values"`
}

// History answers from as far back as Config.History reaches, and follows the
// entity from then on, so that later answers go further. No step waits for it.
func (t *Trace) History(q HistoryQuery) History { return t.sampler.history(q.ID) }

// followed is the samples of one entity.
type followed struct {
	id     entity.ID
	asked  time.Duration
	next   cadence.Tick // the first that is not sampled
	series []Series
	large  map[string]bool // the attributes that passed MaxSampled
}

func (f *followed) sample(v *shadow.View) {
	leaves(func(name string, value float64) bool {
		i := slices.IndexFunc(f.series, func(s Series) bool { return s.Name == name })
		if i < 0 {
			if i = len(f.series); i == MaxSeries {
				return true
			}
			f.series = append(f.series, Series{Name: name})
		}
		s := &f.series[i]
		if n := len(s.Ticks); n == 0 || s.Ticks[n-1] < v.Tick() { // two leaves may share a name
			s.Ticks, s.Values = append(s.Ticks, v.Tick()), append(s.Values, value)
		}
		return true
	}).limited(4*MaxSeries).read(v, f.id, f.large)
}

// limited bounds the work on an entity that has far more numbers than are kept.
func (give leaves) limited(most int) leaves {
	return func(name string, value float64) bool {
		most--
		return give(name, value) && most > 0
	}
}

// keep forgets the samples outside the ticks from first to before end.
func (f *followed) keep(first, end cadence.Tick) {
	f.next = max(first, min(f.next, end))
	for i, s := range f.series {
		to, _ := slices.BinarySearch(s.Ticks, end)
		from, _ := slices.BinarySearch(s.Ticks[:to], first)
		f.series[i].Ticks, f.series[i].Values = s.Ticks[from:to], s.Values[from:to]
	}
	f.series = slices.DeleteFunc(f.series, func(s Series) bool { return len(s.Ticks) == 0 })
}

func (f *followed) history() History {
	h := History{Series: make([]Series, len(f.series))}
	for i, s := range f.series {
		h.Series[i] = Series{s.Name, slices.Clone(s.Ticks), slices.Clone(s.Values)}
	}
	return h
}
