package replay

import (
	"bytes"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestAbsencesAreRecorded(t *testing.T) {
	record := func(back cadence.Tick) []byte {
		s := start(t, plainGame())
		var out bytes.Buffer
		r := must(Record(&out, s, Options{KeyframeEvery: 8}))
		for s.Tick() < 20 {
			ok(s.StepWait(t.Context(), ticklite.Input{Absent: s.Tick()%3 == 0}, ticklite.Input{}, ticklite.Input{Absent: s.Tick() < back}))
		}
		ok(r.Close())
		return out.Bytes()
	}
	verify(t, record(9), plainGame())
	m := must(Diff(must(read(record(9))), must(read(record(12)))))
	if m.Tick != 10 || !slices.Equal(m.Inputs, []string{"player 2, absent: false | true"}) {
		t.Errorf("the difference is %+v", m)
	}
}

func TestAnAbsentPlayerMustHaveAnInput(t *testing.T) {
	bad := entry{inputs: make([]ticklite.Input, 2), extras: []extra{{absentName, []byte{2}}}}
	c := archive.NewCursor(bad.appendAfter(nil, new(entry)))
	new(entry).read(c)
	rig.Mentions(t, c.End(), "player 2 is absent from a tick of 2 players")
}
