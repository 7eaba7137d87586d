package chipmunk

import (
	"testing"

	"github.com/jakecoffman/cp/v2"
)

func TestLayoutCheckTrips(t *testing.T) {
	type renamed struct {
		_      cp.Vector
		Normal cp.Vector `cp:"normal"`
	}
	type retyped struct{ _ [2]float64 }
	type longer struct{ _, _, _ cp.Vector }
	for name, check := range map[string]func() error{
		"renamed": checkLayout[renamed, cp.SplittingPlane],
		"retyped": checkLayout[retyped, cp.SplittingPlane],
		"longer":  checkLayout[longer, cp.SplittingPlane],
	} {
		if check() == nil {
			t.Errorf("a %s field passed", name)
		}
	}
	if err := checkLayouts(); err != nil {
		t.Error(err)
	}
}
