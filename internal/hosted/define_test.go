package hosted_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func configOf(text string, registry ...scene.Entry) sim.Config {
	return must(scene.Parse("test", []byte(text), registry)).Config()
}

func start(tb testing.TB, config sim.Config) *sim.Sim {
	tb.Helper()
	s, err := sim.New(config)
	check(tb, err)
	tb.Cleanup(func() { check(tb, s.Close()) })
	return s
}

func pinned(tb testing.TB, s *sim.Sim) *state.Access {
	tb.Helper()
	view := must(s.Pin())
	tb.Cleanup(view.Release)
	return state.Reading(view)
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func word(data []byte, n int) int64 { return int64(binary.LittleEndian.Uint64(data[8*n:])) }

func words(values ...int64) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint64(data, uint64(v))
	}
	return data
}

func idle(hosted.Batch) error { return nil }

func TestValuesAreThoseThatASceneDefines(t *testing.T) {
	for _, c := range [][2]string{{"number", "1.5"}, {"integer", "-3"}, {"bool", "true"}, {"string", `"hi"`}, {"vec", "[1, 2]"}, {"id", `"e"`}} {
		uses := `"entities": [{"name": "e", "attributes": {"a": ` + c[1] + `}}], "globals": {"g": ` + c[1] + `}}`
		file := start(t, configOf(`{"define": {"attributes": {"a": {"type": "`+c[0]+`", "lookback": 3}}, "globals": {"g": "`+c[0]+`"}}, `+uses))
		host := start(t, configOf("{"+uses, must(hosted.Attribute("a", c[0], 3)), must(hosted.Global("g", c[0], 0))))
		if !slices.Equal(file.Rules(), host.Rules()) || file.Hash() != host.Hash() {
			t.Errorf("%s: the file has rules %v and hash %x, the host %v and %x", c[0], file.Rules(), file.Hash(), host.Rules(), host.Hash())
		}
	}
}

func TestBadDefinitionsAreRefused(t *testing.T) {
	refusal := func(_ scene.Entry, err error) error { return err }
	wantError(t, refusal(hosted.Attribute("a", "number x", 0)), `attribute "a": its type cannot be "number x": use number,`)
	wantError(t, refusal(hosted.Global("g", "number", 1<<31)), "lookback is 2147483648")
	wantError(t, refusal(hosted.Global("", "number", 0)), "printable")
	wantError(t, refusal(hosted.Cue("\xff", "number")), "printable")
	wantError(t, refusal(hosted.Ticklite("", "", hosted.Kind{}, idle)), "printable")
	for want, kind := range map[string]hosted.Kind{
		"every is 4294967297": {Every: 1<<32 + 1}, "offset is -1": {Offset: -1}, "lifetime is -1": {Lifetime: -1},
		"phase is 256": {Phase: 256}, "methods is 8": {Methods: 8},
	} {
		wantError(t, refusal(hosted.Ticklite("k", "", kind, idle)), want)
	}
}
