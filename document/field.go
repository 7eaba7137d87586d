package document

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
)

// field ties a key of a body, shape or joint to a variable, for writing, reading and
// the schema alike.
type field struct {
	key string
	to  any // a choice, or a pointer to a Q32, Vec, []Vec, bool, ID or Layers
}

// choice is a number that is written as a word.
type choice struct {
	index *int
	words []string
}

func vec(v fixed.Vec) string { return "[" + v.X.String() + "," + v.Y.String() + "]" }

func (f field) write(name func(entity.ID) string) string {
	switch to := f.to.(type) {
	case choice:
		return quote(to.words[*to.index])
	case *fixed.Q32:
		return to.String()
	case *fixed.Vec:
		return vec(*to)
	case *[]fixed.Vec:
		return list(*to, vec)
	case *entity.ID:
		return quote(name(*to))
	case *physics.Layers:
		var numbers []int
		for n := range 32 {
			if *to>>n&1 != 0 {
				numbers = append(numbers, n)
			}
		}
		return list(numbers, strconv.Itoa)
	}
	return strconv.FormatBool(*f.to.(*bool))
}

func writeFields(fields []field, name func(entity.ID) string) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = `"` + f.key + `":` + f.write(name)
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// fields reads those that are present, and leaves the rest as they are.
func (p *planner) fields(o jsonfile.Object, fields []field, otherKeys ...string) {
	keys := otherKeys
	for _, f := range fields {
		keys = append(keys, f.key)
		v := o.Get(f.key)
		if !v.Present() {
			continue
		}
		switch to := f.to.(type) {
		case choice:
			*to.index = max(0, v.Choice(f.key, to.words...))
		case *fixed.Q32:
			*to = v.Q32(0, fixed.Min, fixed.Max)
		case *fixed.Vec:
			*to = v.Vec(fixed.Max)
		case *[]fixed.Vec:
			*to = nil
			for _, point := range v.Items(physics.MaxCorners) {
				*to = append(*to, point.Vec(physics.MaxExtent))
			}
		case *entity.ID:
			*to = p.id(v)
		case *physics.Layers:
			*to = shapejson.Layers(v, 0)
		case *bool:
			*to = v.Bool(false)
		}
	}
	o.Only(keys...)
}

func (f field) schema() string {
	switch to := f.to.(type) {
	case choice:
		return `{"enum":` + list(to.words, quote) + "}"
	case *fixed.Q32:
		return ref("q32")
	case *fixed.Vec:
		return ref("vec")
	case *[]fixed.Vec:
		return arrayOf(ref("vec"), 1, physics.MaxCorners)
	case *entity.ID:
		return ref("id")
	case *physics.Layers:
		return arrayOf(integer(0, 31), 0, 32)
	}
	return boolean
}

func arrayOf(item string, least, most int) string {
	return fmt.Sprintf(`{"type":"array","items":%s,"minItems":%d,"maxItems":%d}`, item, least, most)
}
