package physics

import (
	"encoding/binary"
	"reflect"
	"testing"
)

// A row with padding has to be packed before its page is hashed.
func TestHashedRowsHaveNoPadding(t *testing.T) {
	for _, row := range []any{bodyRow{}, jointRow{}, restingRow{}, turningRow{}, shapeRow{}, inputRow{}, contactRow{}, Event{}, ledger{}} {
		if packed, size := binary.Size(row), int(reflect.TypeOf(row).Size()); packed != size {
			t.Errorf("%T takes %d bytes for %d of fields", row, size, packed)
		}
	}
}
