package present_test

import (
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/ticklite"
)

// rattle takes steps that each begin or end a contact, and returns their events.
func (th *theatre) rattle(steps int) (contacts []present.Contact) {
	for range steps {
		th.do(func(w *ticklite.Writer) { physics.SetPosition(w, th.first, vec(int(w.Tick()%2)*9, 0)) })
		view, err := th.Pin()
		th.must(err)
		for event := range view.Physics().Events() {
			contacts = append(contacts, present.Contact{Tick: view.Tick(), Event: event})
		}
		view.Release()
	}
	return contacts
}

func rattling(t *testing.T) *theatre {
	return newTheatre(t, 120, 0, physics.BodyDef{}, physics.BodyDef{Type: physics.Static})
}

func TestFramesTellEachTicksContactsOnce(t *testing.T) {
	th := rattling(t)
	th.rattle(4)
	var err error
	th.stage, err = present.New(th.Sim, present.Options{})
	th.must(err)
	defer th.stage.Close()
	var got, want []present.Contact
	for frame := range 60 {
		if frame < 40 {
			want = append(want, th.rattle(frame%3+1)...)
		}
		if frame == 20 {
			th.must(th.Rollback(th.Tick() - 6))
			got = append(got, th.frame(0).Contacts...)
			th.rattle(6)
		}
		f := th.frame(time.Second / 60)
		if got = append(got, f.Contacts...); f.LostTicks != 0 {
			t.Errorf("frame %d lost %d ticks", frame, f.LostTicks)
		}
	}
	if len(want) < 70 || !slices.Equal(got, want) {
		t.Errorf("the frames told of %d contacts, which differ from the ticks' %d", len(got), len(want))
	}
}

func TestALateFrameCountsTheTicksItLost(t *testing.T) {
	th := rattling(t).withStage()
	th.rattle(present.MaxLag + 11)
	if f := th.frame(time.Second); f.LostTicks != 10 || f.Contacts[0].Tick != 11 {
		t.Errorf("lost %d ticks and began at tick %d, want 10 and 11", f.LostTicks, f.Contacts[0].Tick)
	}
}

func TestContactsGoOnFromALoad(t *testing.T) {
	th := rattling(t).withStage()
	th.rattle(3)
	file, err := th.Save()
	th.must(err)
	th.rattle(9)
	th.settle()
	_, err = th.Load(file)
	th.must(err)
	want := th.rattle(2)
	if f := th.frame(0); len(want) == 0 || !slices.Equal(f.Contacts, want) || f.LostTicks != 0 {
		t.Errorf("got %v and lost %d ticks, want %v", f.Contacts, f.LostTicks, want)
	}
}
