package harvester_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
)

func TestWaitWakesForAnOfferAndForASubmit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inbox := new(harvester.Inbox)
		s := rig.New(t, sim.Config{Workers: 1, Systems: []harvester.System{{Name: "ai", Width: 4, Offset: 1, Inbox: inbox}}})
		windows := make(chan *harvester.Window, 1)
		wait := func(ctx context.Context) {
			go func() { windows <- inbox.Wait(ctx) }()
			if synctest.Wait(); len(windows) > 0 || inbox.Ready() {
				t.Fatal("there is a window too early")
			}
		}

		wait(t.Context())
		rig.Steps(t, s, 1)
		first := <-windows

		if err := s.Rollback(0); err != nil {
			t.Fatal(err)
		}
		rig.Steps(t, s, 1)
		wait(t.Context())
		if err := first.Submit(nil); !errors.Is(err, harvester.ErrClosed) {
			t.Errorf("the undone window gave %v", err)
		}
		if err := (<-windows).Submit(nil); err != nil {
			t.Fatal(err)
		}

		ctx, cancel := context.WithCancel(t.Context())
		wait(ctx)
		if cancel(); <-windows != nil {
			t.Error("a cancelled wait gave a window")
		}
		if rig.Steps(t, s, 4); !inbox.Ready() {
			t.Error("the next window is not ready")
		}
	})
}
