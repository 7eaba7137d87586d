package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// compiler turns a Go type into a plan and its schema.
type compiler struct {
	verbatim bool           // numbers lie in memory as they do in canonical bytes
	open     []reflect.Type // the types being compiled, outermost first
}

func (c *compiler) plan(t reflect.Type, path string) (*plan, error) {
	if slices.Contains(c.open, t) {
		return nil, fmt.Errorf("%s: %s contains itself, which plain data cannot: keep the nodes in one plain.List and link them by int32 index", path, t)
	}
	c.open = append(c.open, t)
	defer func() { c.open = c.open[:len(c.open)-1] }()

	kind, elemType := kindOf(t)
	if kind == "" {
		return nil, fmt.Errorf("%s: %s is not plain data: %s", path, t, remedy(t.Kind()))
	}
	p := &plan{schema: &Type{kind: kind}, goType: t, stride: int(t.Size())}
	var elem *plan
	var err error
	if elemType != nil {
		if elem, err = c.plan(elemType, path+"[]"); err != nil {
			return nil, err
		}
		p.schema.elem = elem.schema
	}
	switch kind {
	case KindArray:
		p.schema.length = t.Len()
	case KindStruct:
		if err := c.fields(p, path); err != nil {
			return nil, err
		}
	}
	if err := p.schema.seal(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.lay(p, elem)
	p.finish()
	return p, nil
}

// lay adds the steps of any kind but a struct, once its size is known to be
// within the limit.
func (c *compiler) lay(p, elem *plan) {
	switch kind := p.schema.kind; kind {
	case KindStruct:
	case KindArray:
		for i := range p.schema.length {
			p.include(elem, i*elem.stride)
		}
	case KindString:
		p.add(step{op: opString})
	case KindList:
		p.hold(opList, elem)
	case KindGrid:
		elem.zero = reflect.New(elem.goType).UnsafePointer()
		p.hold(opGrid, elem)
	default:
		s := step{op: opBytes, size: kind.width()}
		if !c.verbatim && s.size > 1 {
			s.op, s.width = opNumbers, min(s.size, 8)
		}
		p.add(s)
		if kind == KindID {
			p.links = []link{{}}
		}
	}
}

func (c *compiler) fields(p *plan, path string) error {
	var declared []Field
	var embedded []bool
	for f := range p.goType.Fields() {
		if f.Name == "_" {
			continue
		}
		part, err := c.plan(f.Type, path+"."+f.Name)
		if err != nil {
			return err
		}
		p.include(part, int(f.Offset))
		declared = append(declared, Field{f.Name, part.schema})
		embedded = append(embedded, f.Anonymous && part.schema.kind == KindStruct)
	}
	// An embedded field is named after its Go type, which a schema must not
	// depend on, so its fields move up.
	for i, f := range declared {
		clashes := func(inner Field) bool {
			same := func(g Field) bool { return g.Name == inner.Name }
			return slices.ContainsFunc(p.schema.fields, same) || slices.ContainsFunc(declared[i+1:], same)
		}
		if embedded[i] && !slices.ContainsFunc(f.Type.fields, clashes) {
			p.schema.fields = append(p.schema.fields, f.Type.fields...)
		} else {
			p.schema.fields = append(p.schema.fields, f)
		}
	}
	return nil
}

// kindOf returns no kind for a type that is not plain data.
func kindOf(t reflect.Type) (kind Kind, elem reflect.Type) {
	switch t {
	case reflect.TypeFor[fixed.Q32]():
		return KindQ32, nil
	case reflect.TypeFor[fixed.Q16]():
		return KindQ16, nil
	case reflect.TypeFor[fixed.Vec]():
		return KindVec, nil
	case reflect.TypeFor[entity.ID]():
		return KindID, nil
	}
	switch t.Kind() {
	case reflect.Bool, reflect.String, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return Kind(t.Kind().String()), nil
	case reflect.Array:
		return KindArray, t.Elem()
	case reflect.Struct:
		return structKind(t)
	}
	return "", nil
}

// structKind knows plain.List and plain.Grid by their one field, a List or Grid
// of this package. No user's struct can have such a field.
func structKind(t reflect.Type) (kind Kind, elem reflect.Type) {
	if t.NumField() != 1 {
		return KindStruct, nil
	}
	if inner := t.Field(0).Type; inner.Kind() == reflect.Struct && inner.NumField() == 2 {
		switch inner.Field(1).Type {
		case reflect.TypeFor[*listNode]():
			return KindList, inner.Field(0).Type.Elem().Elem()
		case reflect.TypeFor[tree]():
			return KindGrid, inner.Field(0).Type.Elem().Elem()
		}
	}
	return KindStruct, nil
}

func remedy(k reflect.Kind) string {
	switch k {
	case reflect.Float32, reflect.Float64:
		return "use fixed.Q32, which rounds alike on every CPU"
	case reflect.Complex64, reflect.Complex128:
		return "use fixed.Vec or fixed.Rot"
	case reflect.Int:
		return "use int32 or int64, which have one size on every CPU"
	case reflect.Uint, reflect.Uintptr:
		return "use uint32 or uint64, which have one size on every CPU"
	case reflect.Pointer, reflect.UnsafePointer:
		return "hold the value itself, or an entity.ID"
	case reflect.Slice:
		return "use plain.List or an array"
	case reflect.Map:
		return "use an attribute, a plain.List of pairs or a plain.Grid"
	case reflect.Chan:
		return "use a plain.List as the queue"
	}
	return "use a uint8 tag that your code switches on"
}
