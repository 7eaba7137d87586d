package entity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
)

func TestTextRoundTrips(t *testing.T) {
	for _, id := range []entity.ID{0, 1, 12<<32 | 7, (entity.Max-1)<<32 | 1<<32 - 1} {
		text, _ := id.MarshalText()
		var back entity.ID
		if err := back.UnmarshalText(text); err != nil || back != id {
			t.Errorf("%s came back as %s, %v", text, back, err)
		}
	}
}

func TestBadTextIsRefusedAndChangesNothing(t *testing.T) {
	for _, text := range []string{"", "12", "v1", "1v0", "-1v1", "2097152v1", "1v1v1"} {
		id := entity.ID(5)
		err := id.UnmarshalText([]byte(text))
		if err == nil || !strings.Contains(err.Error(), "12v1") || id != 5 {
			t.Errorf("%q gave %s, %v", text, id, err)
		}
	}
}

func ExampleID() {
	var id entity.ID
	if err := id.UnmarshalText([]byte("12v3")); err != nil {
		panic(err)
	}
	fmt.Println(id.Slot(), id.Generation(), entity.ID(0))
	// Output: 12 3 none
}
