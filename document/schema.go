package document

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const boolean = `{"type":"boolean"}`

// Schema returns a JSON Schema (draft 2020-12) of a game's documents and patches. Under
// $defs, "commands" also describes the orders of each command.
//
// It covers names and types. Load and Patch also check what depends on the state or on
// other values, such as that an entity is alive and a polygon convex.
func Schema(r access.Reader) []byte {
	g, t := gameOf(r), new(text)
	return t.root(func() {
		t.put("$schema", `"https://json-schema.org/draft/2020-12/schema"`)
		t.put("title", `"Shadowtick document"`)
		t.closed(func() {
			t.put("$schema", `{"type":"string"}`)
			t.put("format", fmt.Sprintf(`{"const":%d}`, format))
			t.put("globals", ref("globals"))
			t.put("ticklites", ref("ticklites"))
			t.put("entities", keyed(`^(#|[0-9]+v[0-9]+$)`, ref("entity")))
		})
		t.object("$defs", func() {
			t.put("id", `{"type":"string","pattern":"^(#|[0-9]+v[0-9]+$|none$|dead$)"}`)
			t.put("q16", `{"type":"number","minimum":-32768,"maximum":32768}`)
			t.put("q32", `{"type":"number","minimum":-2147483648,"maximum":2147483648}`)
			t.put("vec", arrayOf(ref("q32"), 2, 2))
			t.entitySchema(g)
			for _, s := range append(g.sections[:], g.globals) {
				t.define(s.key, func() {
					for _, f := range s.faces {
						if f.Sort == state.SortGlobal {
							t.put(f.Name, g.schemaOf(f.Schema))
						} else {
							t.put(f.Name, nullable(g.schemaOf(f.Schema)))
						}
					}
				})
			}
			t.define("ticklites", func() {
				for _, k := range g.kinds {
					t.put(k.Name, keyed(`^(#|[0-9]+$)`, objectOf(
						`"every":`+integer(1, ticklite.MaxTicks), `"offset":`+integer(0, ticklite.MaxTicks-1),
						`"for":`+integer(0, ticklite.MaxTicks), `"fields":`+g.schemaOf(k.Schema))))
				}
			})
			t.define("commands", func() {
				for _, port := range g.World.Store.Ports() {
					if name, ok := strings.CutPrefix(port.Column().Name, "commands/"); ok && name != patchName {
						fields := port.Column().Row.Fields()
						t.put(name, g.schemaOf(fields[len(fields)-1].Type))
					}
				}
			})
		})
	})
}

func (t *text) entitySchema(g *game) {
	t.define("entity", func() {
		for _, s := range g.sections {
			t.put(s.key, ref(s.key))
		}
		t.put("body", nullable(ref("body")))
		t.put("joint", nullable(ref("joint")))
		t.put("ticklites", ref("ticklites"))
	})
	fields := func(all []field) {
		for _, f := range all {
			t.put(f.key, f.schema())
		}
	}
	t.define("body", func() {
		fields(new(body).fields())
		t.put("shapes", keyed(`^[0-9]{1,`+strconv.Itoa(len(strconv.Itoa(physics.MaxBodyShapes)))+`}$`, ref("shape")))
	})
	t.define("shape", func() {
		fields(new(shape).fields())
		t.put("size", ref("vec"))
	})
	t.define("joint", func() { fields(new(joint).fields()) })
}

// closed describes an object that has no properties but those that fill puts.
func (t *text) closed(fill func()) {
	t.put("type", `"object"`)
	t.put("additionalProperties", "false")
	t.object("properties", fill)
}

func (t *text) define(name string, fill func()) { t.object(name, func() { t.closed(fill) }) }

func ref(name string) string        { return `{"$ref":"#/$defs/` + name + `"}` }
func nullable(schema string) string { return `{"anyOf":[` + schema + `,{"type":"null"}]}` }

func integer(least int64, most uint64) string {
	return fmt.Sprintf(`{"type":"integer","minimum":%d,"maximum":%d}`, least, most)
}

func keyed(pattern, member string) string {
	return `{"type":"object","propertyNames":{"pattern":` + quote(pattern) + `},"additionalProperties":` + nullable(member) + "}"
}

func objectOf(properties ...string) string {
	return `{"type":"object","additionalProperties":false,"properties":{` + strings.Join(properties, ",") + "}}"
}

func (g *game) schemaOf(t *codec.Type) string {
	switch g.mentions[t] {
	case ofTick:
		return `{"anyOf":[{"type":"string","pattern":"^[+-][0-9]+$"},` + g.layoutOf(t) + "]}"
	case ofTicklite, ofTag:
		return `{"anyOf":[{"type":"string"},` + g.layoutOf(t) + "]}"
	}
	return g.layoutOf(t)
}

func (g *game) layoutOf(t *codec.Type) string {
	switch unused := 64 - 8*t.Size(); t.Kind() {
	case codec.KindBool:
		return boolean
	case codec.KindInt8, codec.KindInt16, codec.KindInt32, codec.KindInt64:
		return integer(math.MinInt64>>unused, math.MaxInt64>>unused)
	case codec.KindUint8, codec.KindUint16, codec.KindUint32, codec.KindUint64:
		return integer(0, math.MaxUint64>>unused)
	case codec.KindString:
		return `{"anyOf":[{"type":"string"},` + arrayOf(integer(0, math.MaxUint8), 0, codec.MaxString) + "]}"
	case codec.KindArray:
		return arrayOf(g.schemaOf(t.Elem()), t.Len(), t.Len())
	case codec.KindList:
		return arrayOf(g.schemaOf(t.Elem()), 0, codec.MaxList)
	case codec.KindGrid:
		side := integer(0, codec.MaxGridSide)
		cell := fmt.Sprintf(`{"type":"array","prefixItems":[%s,%s,%s],"minItems":3,"maxItems":3}`, side, side, g.schemaOf(t.Elem()))
		grid := objectOf(`"width":`+side, `"height":`+side, `"cells":`+arrayOf(cell, 0, codec.MaxGridCells))
		return `{"required":["width","height","cells"],` + grid[1:]
	case codec.KindStruct:
		var properties []string
		for _, f := range t.Fields() {
			properties = append(properties, quote(f.Name)+":"+g.schemaOf(f.Type))
		}
		return objectOf(properties...)
	}
	return ref(string(t.Kind()))
}
