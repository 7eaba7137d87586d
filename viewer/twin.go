package viewer

import (
	"cmp"
	"context"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
)

// maxTwinLag is how many ticks the shown game may get ahead of its twin. Then it
// waits, so that no tick goes uncompared.
const maxTwinLag = 256

type mark struct {
	tick cadence.Tick
	hash uint64
}

// A twin takes each step that the shown game has taken, and compares the hashes.
type twin struct {
	marks chan mark
	done  chan struct{}
	sim   *sim.Sim
	stop  context.CancelFunc

	mu      sync.Mutex
	started bool
	shown   mark
	hash    uint64
	agreed  int64
	parted  *cadence.Tick
	err     error
}

type twinStatus struct {
	DelayMs         float64       `json:"delayMs"`
	MaxDelayMs      float64       `json:"maxDelayMs"`
	Started         bool          `json:"started"`
	Tick            cadence.Tick  `json:"tick"`
	Hash            string        `json:"hash"`
	TwinHash        string        `json:"twinHash"`
	Agreed          int64         `json:"agreed"`
	FirstDifference *cadence.Tick `json:"firstDifference"`
	Note            string        `json:"note"`
}

func newTwin() *twin { return &twin{marks: make(chan mark, maxTwinLag), done: make(chan struct{})} }

func (t *twin) start(config sim.Config, shown *sim.Sim) error {
	file, err := shown.Save()
	if err == nil {
		t.sim, _, err = sim.Open(config, file)
	}
	if err != nil {
		close(t.done)
		return err
	}
	t.mu.Lock()
	t.started, t.shown, t.hash = true, mark{file.Tick, file.Hash}, t.sim.Hash()
	t.mu.Unlock()
	ctx, stop := context.WithCancel(context.Background())
	t.stop = stop
	go t.run(ctx)
	return nil
}

func (t *twin) follow(ctx context.Context, m mark) {
	select {
	case t.marks <- m:
	case <-t.done:
	case <-ctx.Done():
	}
}

func (t *twin) run(ctx context.Context) {
	defer close(t.done)
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-t.marks:
			if m.tick > t.sim.Tick() && !t.compare(m, t.sim.StepWait(ctx)) {
				return
			}
		}
	}
}

// compare notes how a step ended, and reports whether the twin can go on.
func (t *twin) compare(shown mark, err error) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.err = err; err != nil {
		return false
	}
	t.shown, t.hash = shown, t.sim.Hash()
	if t.hash == shown.hash {
		t.agreed++
	} else if t.parted == nil {
		t.parted = &shown.tick
	}
	return true
}

func (t *twin) describe(s *status) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.started {
		return
	}
	out := s.Twin
	out.Started, out.Tick, out.Hash, out.TwinHash = true, t.shown.tick, hex(t.shown.hash), hex(t.hash)
	out.Agreed, out.FirstDifference = t.agreed, t.parted
	if t.parted != nil && out.Note == "" {
		out.Note = "No system is owned, so these should agree. One of them is not deterministic, or has a memory that it does not Snapshot."
	}
	if t.err != nil {
		s.Error = cmp.Or(s.Error, "the twin has stopped: "+t.err.Error())
	}
}

func (t *twin) close() error {
	t.stop()
	<-t.done
	return t.sim.Close()
}
