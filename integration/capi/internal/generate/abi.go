package main

import (
	"fmt"
	"slices"
)

const module = "github.com/shadowtick/shadowtick/"

// goTypes has the C types that package abi does not declare.
var goTypes = map[string]string{
	"void": "byte", "char": "byte", "uint8_t": "byte", "double": "float64",
	"int32_t": "int32", "uint32_t": "uint32", "int64_t": "int64", "uint64_t": "uint64",
	"st_fixed": "fixed.Q32", "st_vec": "fixed.Vec", "st_entity": "entity.ID", "st_tick": "cadence.Tick",
}

func goName(name string) string { return camel(name, "abi", "id", "json", "ok") }

// goType spells a type, with prefix before those of package abi.
func goType(kind, prefix string) string {
	if name, ok := goTypes[kind]; ok {
		return name
	}
	return prefix + goName(kind)
}

func (h *header) hasGoType(name string) bool {
	return slices.ContainsFunc(h.aliases, func(a alias) bool { return goType(a.name, "") == name }) ||
		slices.ContainsFunc(h.records, func(r record) bool { return goType(r.name, "") == name })
}

// goFunction names the function of package abi that implements f.
func (h *header) goFunction(f function) string {
	name := goName(f.name)
	if h.hasGoType(name) || slices.ContainsFunc(slices.Concat(h.enums...), func(c constant) bool { return goName(c.name) == name }) {
		return "Do" + name
	}
	return name
}

// goCallback spells the parameters of a callback in Go, where the pointers that share a count are slices.
func goCallback(f function, prefix string) string {
	params, many := f.params[1:], "*"
	if last := len(params) - 1; params[last].name == "count" {
		params, many = params[:last], "[]"
	}
	return list(params, func(p param) string {
		if p.pointer {
			return p.name + " " + many + goType(p.kind, prefix)
		}
		return p.name + " " + goType(p.kind, prefix)
	})
}

func emitABI(p *page, h *header) {
	p.line("// %s\n\npackage abi\n", notice)
	p.line("import (\n%q\n%q\n%q\n)\n", module+"cadence", module+"entity", module+"fixed")
	for _, a := range h.aliases {
		if goTypes[a.name] == "" {
			p.line("// %s is %s.\ntype %[1]s %[3]s\n", goName(a.name), a.name, goTypes[a.base])
		}
	}
	for _, e := range h.enums {
		kind := ""
		if e[0].name == "ST_OK" {
			kind = "Status"
		}
		p.line("const (")
		for _, c := range e {
			if name := goName(c.name); h.hasGoType(name) {
				p.line("%sValue %s = %d // %s, whose plain name is a type's", name, kind, c.value, c.name)
			} else {
				p.line("%s %s = %d", name, kind, c.value)
			}
		}
		p.line(")\n")
	}
	for _, r := range h.records {
		if goTypes[r.name] != "" {
			continue
		}
		p.line("// %s is %s.\ntype %[1]s struct {", goName(r.name), r.name)
		for _, f := range r.fields {
			array := ""
			if f.length > 0 {
				array = fmt.Sprintf("[%d]", f.length)
			}
			p.line("%s %s%s", goName(f.name), array, goType(f.kind, ""))
		}
		p.line("}\n")
	}
	for _, f := range h.callbacks {
		p.line("// %s is %s with its user pointer.\ntype %[1]s func(%[3]s) %s\n", goName(f.name), f.name, goCallback(f, ""), goType(f.result, ""))
	}
}
