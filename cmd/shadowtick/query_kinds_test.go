package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEveryKindOfQuery(t *testing.T) {
	path := filepath.Join(t.TempDir(), "row.json")
	if err := os.WriteFile(path, []byte(`{"bodies": [
		{"name": "near", "position": [4, 0], "shapes": [{"kind": "circle", "radius": 1}]},
		{"name": "far", "position": [8, 0], "shapes": [{"kind": "circle", "radius": 1}]}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	const (
		ray = `{"op": "cast", "from": [0, 0], "to": [16, 0], `
		box = ray + `"shape": {"kind": "box", "size": [2, 2]}, `
	)
	for _, c := range [][2]string{
		{ray + `"hits": "any"}`, `{"hit":true}`},
		{box + `"hits": "any", "ignore": ["near", "1v1"]}`, `{"hit":false}`},
		{box + `"ignore": ["near"]}`, `{"hit":true,"body":"far","fraction":0.375,"point":[7,0],"normal":[-1,0],"inside":false}`},
		{box + `"hits": "all", "layers": [5]}`, `{"hits":[]}`},
		{ray + `"hits": "all"}`, `{"hits":[{"hit":true,"body":"near","fraction":0.1875,"point":[3,0],"normal":[-1,0],"inside":false},` +
			`{"hit":true,"body":"far","fraction":0.4375,"point":[7,0],"normal":[-1,0],"inside":false}]}`},
		{`{"op": "nearest", "point": [10, 0], "k": 5}`, `{"hits":[{"hit":true,"body":"far","distance":1,"point":[9,0]},{"hit":true,"body":"near","distance":5,"point":[5,0]}]}`},
		{`{"op": "bounds", "low": [4.9, 0.9], "high": [6, 2]}`, `{"bodies":["near"]}`},
	} {
		if got := succeed(t, c[0], "query", path); got != c[1]+"\n" {
			t.Errorf("%s\n got %swant %s", c[0], got, c[1])
		}
	}
	for _, bad := range []string{ray + `"ignore": ["nobody"]}`, box + `"radius": 1}`, `{"op": "bounds", "low": [1, 1], "high": [0, 2]}`} {
		if got := invoke(t.Context(), bad, "query", path); got.status != 2 {
			t.Errorf("%s gives %+v", bad, got)
		}
	}
}
