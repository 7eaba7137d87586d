package hosted_test

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const everyMethod = hosted.Calculate | hosted.Apply | hosted.Expire

// crowd has so many ticklites of kind "k", each with an owner.
func crowd(count int, fields string, kind hosted.Kind, run func(hosted.Batch) error) sim.Config {
	entities := slices.Repeat([]string{`{"ticklites": [{"kind": "k"}]}`}, count)
	return configOf(`{"entities": [`+strings.Join(entities, ",")+`]}`, must(hosted.Ticklite("k", fields, kind, run)))
}

func TestEndingsWaitForTheBatchHoweverAStepIsCut(t *testing.T) {
	for _, parts := range []int{1, 100} {
		var calls []string
		s := start(t, crowd(200, "integer n", hosted.Kind{Methods: hosted.Apply | hosted.Expire}, func(b hosted.Batch) error {
			call := fmt.Sprint("apply ", len(b.Instances))
			switch {
			case b.Method == hosted.Expire:
				call = "expire"
				for i, in := range b.Instances {
					call += fmt.Sprintf(" %d:%d:%d", in.ID, in.Ending, word(b.States, i))
				}
				b.Writer.Cancel(2)
			case b.View.Tick() == 0:
				b.Writer.Cancel(190)
				b.Writer.Despawn(b.Instances[99].Owner)
				b.Instances[4].End, b.Instances[99].End = 1, 1
				copy(b.States[8*189:], words(42))
			}
			calls = append(calls, call)
			return nil
		}))
		for range 2 {
			check(t, s.Begin())
			for done := false; !done; {
				done = must(s.Continue(sim.Budget{Parts: parts}))
			}
		}
		if want := []string{"apply 200", "expire 5:1:0 100:3:0 190:2:42", "expire 2:2:0", "apply 196"}; !slices.Equal(calls, want) {
			t.Errorf("in %d parts the calls are %q, want %q", parts, calls, want)
		}
	}
}

func TestAFailureUndoesTheStep(t *testing.T) {
	refusal := errors.New("no")
	for name, method := range map[string]hosted.Method{"Calculate": hosted.Calculate, "Apply": hosted.Apply, "Expire": hosted.Expire} {
		game := func(failing *hosted.Method) *sim.Sim {
			return start(t, crowd(70, "integer n", hosted.Kind{Lifetime: 1, Methods: everyMethod}, func(b hosted.Batch) error {
				if b.States[0]++; b.Method == *failing {
					return refusal
				}
				if b.Method == hosted.Expire {
					b.Writer.Spawn()
				}
				return nil
			}))
		}
		s, sound := game(&method), game(new(hosted.Method))
		var failure *ticklite.Error
		if err := s.Step(); !errors.Is(err, refusal) || !errors.As(err, &failure) || failure.Method != name || failure.Kind != "k" || failure.ID != 1 {
			t.Errorf("%s: got %v", name, err)
		}
		method = 0
		if check(t, errors.Join(s.Step(), sound.Step())); s.Hash() != sound.Hash() {
			t.Errorf("%s: the failure left a trace", name)
		}
	}
}

func goroutine() string {
	stack := make([]byte, 64)
	return string(bytes.Fields(stack[:runtime.Stack(stack, false)])[1])
}

func TestOnCallerKeepsCalculateOnTheSteppingGoroutine(t *testing.T) {
	var calls, strays atomic.Int64
	caller := goroutine()
	config := crowd(300, "", hosted.Kind{Methods: hosted.Calculate}, func(hosted.Batch) error {
		if calls.Add(1); goroutine() != caller {
			strays.Add(1)
		}
		return nil
	})
	config.Workers = 4
	if check(t, start(t, config).Step()); calls.Load() < 4 {
		t.Errorf("4 workers shared %d batches", calls.Load())
	}
	s := start(t, hosted.OnCaller(config))
	calls.Store(0)
	strays.Store(0)
	check(t, s.Step())
	must(s.Load(must(s.Save())))
	if check(t, s.Step()); calls.Load() != 2 || strays.Load() != 0 {
		t.Errorf("2 steps made %d calls, %d on other goroutines", calls.Load(), strays.Load())
	}
}

func TestASaveMigratesByFieldName(t *testing.T) {
	var got []byte
	game := func(fields, values string) *sim.Sim {
		return start(t, configOf(`{"ticklites": [{"kind": "k", "fields": `+values+`}]}`, must(hosted.Ticklite("k", fields, hosted.Kind{}, func(b hosted.Batch) error {
			got = slices.Clone(b.States)
			return nil
		}))))
	}
	before, after := game("integer a, integer b, integer c", `{"a": 1, "b": 2, "c": 3}`), game("integer c, id fresh, integer a", "{}")
	changes := must(after.Load(must(before.Save())))
	if check(t, after.Step()); !bytes.Equal(got, words(3, 0, 1)) || len(changes) == 0 {
		t.Errorf("the fields are %v after the changes %q", got, changes)
	}
}

func TestASceneIsToldOfAWrongField(t *testing.T) {
	registry := scene.Registry{must(hosted.Ticklite("k", "number heat", hosted.Kind{}, idle))}
	_, err := scene.Parse("test", []byte(`{"ticklites": [{"kind": "k", "fields": {"heet": 1}}]}`), registry)
	wantError(t, err, `"heat"`)
}

func counting(tb testing.TB, count int) *sim.Sim {
	tb.Helper()
	config := crowd(count, "integer n, vec at", hosted.Kind{}, func(b hosted.Batch) error {
		for i := range b.Instances {
			b.States[24*i]++
		}
		return nil
	})
	config.Workers = 1
	s := start(tb, config)
	for range 2 * sim.DefaultHistory {
		check(tb, s.Step())
	}
	return s
}

func TestAStepAllocatesNothing(t *testing.T) {
	s := counting(t, 200)
	if allocs := testing.AllocsPerRun(20, func() { check(t, s.Step()) }); allocs != 0 {
		t.Errorf("a step made %v allocations", allocs)
	}
}

func BenchmarkStep10000(b *testing.B) {
	s := counting(b, 10000)
	for b.Loop() {
		check(b, s.Step())
	}
}
