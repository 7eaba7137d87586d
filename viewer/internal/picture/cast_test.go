package picture

import (
	"encoding/json"
	"testing"
)

func TestARayMeetsTheDoorOnlyInTheShadow(t *testing.T) {
	last, first := door(t)
	got := string(must(json.Marshal(must(Cast(last, first, CastQuery{[]float64{0, 0}, []float64{16, 0}})))))
	const want = `{"present":{"tick":1,"hit":true,"body":"1v1","name":"target","point":[8,0],"normal":[-1,0],"fraction":0.5,"inside":false},` +
		`"shadow":{"tick":0,"hit":true,"body":"0v1","name":"\u003cdoor\u003e","point":[4.75,0],"normal":[-1,0],"fraction":0.296875,"inside":false}}`
	if got != want {
		t.Errorf("got %s", got)
	}
	got = string(must(json.Marshal(must(Cast(last, first, CastQuery{[]float64{-200_000, 50}, []float64{200_000, 50}})))))
	if got != `{"present":{"tick":1,"hit":false},"shadow":{"tick":0,"hit":false}}` {
		t.Errorf("a miss: got %s", got)
	}
	for _, to := range [][]float64{nil, {1}, {1, 2, 3}, {0, 200_001}, {-1e300, 0}} {
		if _, err := Cast(last, first, CastQuery{[]float64{0, 0}, to}); err == nil {
			t.Errorf("a ray to %v was cast", to)
		}
	}
}
