package codec_test

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/plain"
)

func TestAssignCopiesEverySortOfField(t *testing.T) {
	type value struct {
		Flag    bool
		Numbers [3]int32
		Text    string
		List    plain.List[uint16]
		Grid    plain.Grid[uint8]
		Last    uint8
	}
	c, err := codec.RawFor(reflect.TypeFor[value]())
	if err != nil {
		t.Fatal(err)
	}
	var got value
	want := value{true, [3]int32{1, -2, 3}, "text", plain.ListOf[uint16](4), plain.NewGrid[uint8](5, 6).With(plain.Pt(1, 2), 3), 7}
	if c.Assign(unsafe.Pointer(&got), unsafe.Pointer(&want)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
