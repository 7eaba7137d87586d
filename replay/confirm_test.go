package replay

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
)

func TestConfirmedTicksAreTakenAtOnce(t *testing.T) {
	s := start(t, plainGame())
	var out bytes.Buffer
	r := must(Record(&out, s, Options{Meta: map[string]string{"title": "ball"}, KeyframeEvery: 2}))
	runTo(t, s, 6)
	ok(s.Confirm(5))
	if r.final != 5 || len(r.pending) != 1 {
		t.Errorf("the recorder has taken tick %d, and holds %d more", r.final, len(r.pending))
	}
	ok(s.Rollback(5))
	runTo(t, s, 20)
	ok(r.Close())
	if !bytes.Equal(out.Bytes(), tape(t, start(t, plainGame()), 20, 2)) {
		t.Error("confirming changed the recording")
	}
}

func TestFinalOnlyLeavesOutPredictions(t *testing.T) {
	for _, load := range []bool{false, true} {
		s := start(t, plainGame())
		var out bytes.Buffer
		r := must(Record(&out, s, Options{FinalOnly: true}))
		runTo(t, s, 12)
		if ok(s.Confirm(7)); load {
			must(s.Load(must(s.Save())))
		}
		if err := r.Close(); load != errors.Is(err, ErrLoaded) || !load && err != nil {
			t.Errorf("Close gives %v", err)
		}
		if last := must(read(out.Bytes())).Last; last != 7 {
			t.Errorf("the recording ends at tick %d", last)
		}
		verify(t, out.Bytes(), plainGame())
	}
	s := start(t, plainGame())
	runTo(t, s, 3)
	rig.Mentions(t, must(Record(io.Discard, s, Options{FinalOnly: true})).Close(), "never became final")
}
