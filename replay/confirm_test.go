package replay

import (
	"bytes"
	"testing"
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
