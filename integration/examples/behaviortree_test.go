package examples_test

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/shadowtick/shadowtick/replay"
)

func TestBehaviourTreeRunsDifferAndReplayWithoutNode(t *testing.T) {
	const ticks = 600
	level := example(t, "behaviortree", "mistreevous")
	var files [2]bytes.Buffer
	var hashes [2]uint64
	for i := range files {
		s := start(t, level.Config())
		recorder, err := replay.Record(&files[i], s, replay.Options{KeyframeEvery: 250})
		must(t, err)
		stepTo(t, s, ticks)
		must(t, recorder.Close())
		if stats := s.Stats()[0]; stats.Windows != ticks/8 || stats.Requests < 4*stats.Windows {
			t.Errorf("%d windows made %d requests, want %d with one for each hen", stats.Windows, stats.Requests, ticks/8)
		}
		hashes[i] = s.Hash()
		must(t, s.Close())
	}
	if hashes[0] == hashes[1] {
		t.Errorf("both runs end with %016x, so the example shows nothing", hashes[0])
	}

	t.Setenv("PATH", "")
	if path, err := exec.LookPath("node"); err == nil {
		t.Fatalf("Node is still at %s", path)
	}
	for i, file := range files {
		recording, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
		must(t, err)
		player, err := replay.NewPlayer(recording, level.Config())
		must(t, err)
		must(t, player.FastForward(t.Context(), recording.Last, nil))
		if s := player.Sim(); s.Tick() != ticks || s.Hash() != hashes[i] {
			t.Errorf("replay %d ends at tick %d with %016x, want %d with %016x", i, s.Tick(), s.Hash(), ticks, hashes[i])
		}
		must(t, player.Close())
	}
}
