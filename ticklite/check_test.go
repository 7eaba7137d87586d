package ticklite_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/ticklite"
)

func TestTheZeroSiteHasNoNames(t *testing.T) {
	if at := (ticklite.Site{}); at.HasTag("wet") || at.HasNumber("health") {
		t.Error("it has a tag or a number")
	}
}
