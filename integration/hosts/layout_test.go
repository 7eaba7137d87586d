//go:build hosts

package hosts

import (
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// plainName drops what differs between C's spelling of a name and Go's.
func plainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// layoutOf lists each scalar and array of a type, with its offset, its size and what kind of number it is.
func layoutOf(of dwarf.Type, path string, offset int64) (lines []string) {
	kind := "signed"
	switch of := of.(type) {
	case *dwarf.TypedefType:
		return layoutOf(of.Type, path, offset)
	case *dwarf.StructType:
		for _, field := range of.Field {
			lines = append(lines, layoutOf(field.Type, path+"."+plainName(field.Name), offset+field.ByteOffset)...)
		}
		return append(lines, fmt.Sprintf("%s has %d bytes", path, of.Size()))
	case *dwarf.ArrayType:
		return layoutOf(of.Type, fmt.Sprintf("%s[%d]", path, of.Count), offset)
	case *dwarf.UintType, *dwarf.UcharType, *dwarf.CharType: // Go holds text as bytes
		kind = "unsigned"
	case *dwarf.FloatType:
		kind = "float"
	case *dwarf.IntType:
	default:
		kind = of.String()
	}
	return []string{fmt.Sprintf("%s at %d: %d bytes, %s", path, offset, of.Size(), kind)}
}

// structsIn reads from a binary's debugging information the structs whose names have one of the prefixes.
func structsIn(t *testing.T, path string, prefixes ...string) map[string]dwarf.Type {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
	}
	file, err := elf.Open(path)
	must(err)
	defer file.Close()
	data, err := file.DWARF()
	must(err)
	structs := map[string]dwarf.Type{}
	for reader := data.Reader(); ; {
		entry, err := reader.Next()
		if must(err); entry == nil {
			return structs
		}
		if entry.Tag != dwarf.TagStructType {
			continue
		}
		name, _ := entry.Val(dwarf.AttrName).(string)
		for _, prefix := range prefixes {
			if rest, ok := strings.CutPrefix(name, prefix); ok {
				structs[rest], err = data.Type(entry.Offset)
				must(err)
			}
		}
	}
}

// Both sides are read from what the compilers made, so this does not rely on the generator.
func TestTheBuiltLibraryHasTheHeadersStructs(t *testing.T) {
	t.Parallel()
	object := filepath.Join(t.TempDir(), "header.o")
	output(t, command(t, "gcc", "-g", "-fno-eliminate-unused-debug-types", "-c", "-x", "c", "-o", object, "include/shadowtick.h"))
	declared := structsIn(t, object, "st_")
	if len(declared) == 0 {
		t.Fatal("the header has no structs")
	}
	const module = "github.com/shadowtick/shadowtick/"
	library := structsIn(t, built(t, "libshadowtick.so"), module+"internal/abi.", module+"fixed.")
	for name, want := range declared {
		var goName strings.Builder
		for word := range strings.SplitSeq(name, "_") {
			goName.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
		if got := library[goName.String()]; got == nil {
			t.Errorf("the library has no struct for st_%s", name)
		} else if diff := cmp.Diff(layoutOf(want, name, 0), layoutOf(got, name, 0)); diff != "" {
			t.Errorf("st_%s (-header +library):\n%s", name, diff)
		}
	}
}
