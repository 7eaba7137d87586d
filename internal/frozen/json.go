package frozen

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// shown bounds the losses in one message.
const shown = 10

// JSON fails the test unless today's text keeps all that a fixture says. See Losses.
func JSON(t testing.TB, name string, today []byte, loose ...string) {
	t.Helper()
	Keeps(t, name, Made(t, name, func() []byte { return today }), today, loose...)
}

// Keeps is JSON for a part of a fixture.
func Keeps(t testing.TB, name string, released, today []byte, loose ...string) {
	t.Helper()
	if losses := Losses(released, today, loose...); len(losses) > 0 {
		t.Errorf("%s differs in %d places:\n\t%s\n%s", name, len(losses), strings.Join(losses[:min(len(losses), shown)], "\n\t"), Advice)
	}
}

// Losses compares two runs of JSON values. Today's objects may have more keys, in
// any order, and all else must be the same, numbers digit for digit. Under a loose
// key, such as that of a time or a message, only the types must be, and null fits any.
func Losses(released, today []byte, loose ...string) []string {
	was, err := values(released)
	now, other := values(today)
	if err = errors.Join(err, other); err != nil {
		return []string{err.Error()}
	}
	return losses("", was, now, loose, false)
}

func values(text []byte) (all []any, err error) {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	for {
		var v any
		if err := d.Decode(&v); errors.Is(err, io.EOF) && len(all) > 0 {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%.80q is not JSON: %w", text, err)
		}
		all = append(all, v)
	}
}

func losses(path string, was, now any, loose []string, typesOnly bool) (found []string) {
	changed := func() []string {
		return []string{fmt.Sprintf("%s was %.200s and is %.200s", path, text(was), text(now))}
	}
	if typesOnly && (was == nil || now == nil) {
		return nil
	}
	if reflect.TypeOf(was) != reflect.TypeOf(now) {
		return changed()
	}
	switch was := was.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(was)) {
			if value, ok := now.(map[string]any)[key]; ok {
				found = append(found, losses(path+"."+key, was[key], value, loose, typesOnly || slices.Contains(loose, key))...)
			} else {
				found = append(found, path+"."+key+" is gone")
			}
		}
	case []any:
		now := now.([]any)
		if len(now) != len(was) && (!typesOnly || len(now) == 0) {
			return []string{fmt.Sprintf("%s had %d items and has %d", path, len(was), len(now))}
		}
		for i := range min(len(was), len(now)) {
			found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), was[i], now[i], loose, typesOnly)...)
		}
	default:
		if was != now && !typesOnly {
			return changed()
		}
	}
	return found
}

func text(v any) []byte {
	data, _ := json.Marshal(v) // it was decoded from JSON
	return data
}
