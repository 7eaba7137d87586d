package arena

import (
	"context"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// playScripted lets the AI of each window run after a number of ticks, which it
// takes in turn from delays. The mailbox may be nil.
func playScripted(t *testing.T, mailbox *mailbox, workers int, delays ...int) (hashes []uint64, end Summary) {
	start, done := make(chan struct{}), make(chan struct{})
	g := newGame(t, Options{}, func(c *sim.Config) {
		var err error
		if *c, err = configWith(Options{Agents: 20}, mailbox); err != nil {
			t.Fatal(err)
		}
		c.Workers = workers
		run := c.Systems[0].Run
		c.Systems[0].Run = func(ctx context.Context, w *harvester.Window) error {
			select {
			case <-start:
			case <-ctx.Done():
				return ctx.Err()
			}
			defer func() { done <- struct{}{} }()
			return run(ctx, w)
		}
	})
	for tick := range 480 {
		if tick%Width == delays[tick/Width%len(delays)] {
			start <- struct{}{}
			<-done
		}
		if mailbox == nil {
			hashes = append(hashes, g.play(1)...)
		} else {
			hashes = append(hashes, g.play(1, mailbox.drain())...)
		}
	}
	return hashes, g.summary()
}

func TestMailboxDivergesByTimingAlone(t *testing.T) {
	first, firstEnd := playScripted(t, new(mailbox), 1, 1, 5, 3)
	if again, _ := playScripted(t, new(mailbox), 8, 1, 5, 3); !slices.Equal(first, again) {
		t.Error("two games with the same timing differ")
	}
	other, otherEnd := playScripted(t, new(mailbox), 1, 1, 5, 4)
	if apart := 2*Width + 3; first[apart-1] != other[apart-1] || first[apart] == other[apart] {
		t.Errorf("want the hashes to part in the step from tick %d, where the timing does", apart)
	}
	if firstEnd == otherEnd {
		t.Errorf("both timings ended at %+v", firstEnd)
	}
}

func TestHarvesterAgreesUnderTheSameTimings(t *testing.T) {
	first, _ := playScripted(t, nil, 1, 1, 5, 3)
	if other, _ := playScripted(t, nil, 1, 1, 5, 4); !slices.Equal(first, other) {
		t.Error("the timing changed the game")
	}
}

func TestMailboxIsTheSameGame(t *testing.T) {
	_, harvested := playScripted(t, nil, 1, 0)
	if _, mailed := playScripted(t, new(mailbox), 1, Width-1); mailed != harvested {
		t.Errorf("mail that arrives just when a block is due gave %+v, want %+v", mailed, harvested)
	}
}
