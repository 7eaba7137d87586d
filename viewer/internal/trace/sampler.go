package trace

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/sim"
)

// sampler reads the followed entities from pinned views, on a goroutine of its own.
// If it falls more than Config.History behind, the samples have a gap.
type sampler struct {
	sim   *sim.Sim
	clock cadence.Clock
	reach cadence.Tick
	stop  func()

	wake, done chan struct{}
	// stale is the first tick whose samples a rollback or load has spoiled.
	stale atomic.Int64

	// mu is never taken by a step.
	mu       sync.Mutex
	followed []*followed // the one asked about last is at the end
}

// maxStride is the most ticks between two wakings of the sampler.
const maxStride = 8

func startSampler(s *sim.Sim, subject probe.Subject) *sampler {
	p := &sampler{sim: s, clock: subject.Clock, reach: cadence.Tick(subject.History), wake: make(chan struct{}, 1), done: make(chan struct{})}
	p.stop = s.Watch(p.watch)
	go func() {
		defer close(p.done)
		for range p.wake {
			p.mu.Lock()
			p.catchUp()
			p.mu.Unlock()
		}
	}()
	return p
}

func (p *sampler) close() {
	p.stop()
	close(p.wake)
	<-p.done
}

func (p *sampler) watch(at sim.Progress) {
	switch at.Cause {
	case sim.Stepped:
		if at.Tick%min(maxStride, max(p.reach/4, 1)) == 0 {
			select {
			case p.wake <- struct{}{}:
			default:
			}
		}
	case sim.RolledBack:
		// If this undoes catchUp's reset, some samples are only taken twice.
		p.stale.Store(min(p.stale.Load(), int64(at.Tick)+1))
	case sim.Loaded:
		p.stale.Store(0)
	case sim.Watching, sim.Confirmed:
	}
}

func (p *sampler) history(id entity.ID) History {
	p.mu.Lock()
	defer p.mu.Unlock()
	f := &followed{id: id, large: map[string]bool{}}
	if i := slices.IndexFunc(p.followed, func(f *followed) bool { return f.id == id }); i >= 0 {
		f = p.followed[i]
		p.followed = slices.Delete(p.followed, i, i+1)
	} else if len(p.followed) == MaxFollowed {
		p.followed = slices.Delete(p.followed, 0, 1)
	}
	f.asked, p.followed = p.clock.Now(), append(p.followed, f)
	p.catchUp()
	return f.history()
}

// catchUp samples the ticks that it has not. The caller holds the lock.
func (p *sampler) catchUp() {
	if len(p.followed) == 0 {
		return
	}
	since := p.clock.Now() - FollowFor
	p.followed = slices.DeleteFunc(p.followed, func(f *followed) bool { return f.asked < since })
	now := p.prune()
	for _, f := range p.followed {
		for f.next = max(f.next, now-p.reach); f.next <= now; f.next++ {
			if v, err := p.sim.PinAt(f.next); err == nil {
				f.sample(v)
				v.Release()
			}
		}
	}
	if p.stale.Load() != math.MaxInt64 { // it moved meanwhile
		p.prune()
	}
}

// prune forgets the samples that are spoiled or too old, and returns the current tick.
func (p *sampler) prune() cadence.Tick {
	stale := cadence.Tick(p.stale.Swap(math.MaxInt64))
	now := p.sim.Tick()
	for _, f := range p.followed {
		f.keep(max(now-HistoryTicks+1, 0), min(stale, now+1))
	}
	return now
}
