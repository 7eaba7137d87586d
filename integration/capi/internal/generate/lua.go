package main

import "cmp"

// declarations spells a function's parameters in C.
func (f function) declarations() string { return cmp.Or(list(f.params, param.declaration), "void") }

func emitLua(p *page, h *header) {
	p.line("-- %s\n-- luacheck: no max line length", notice)
	p.line("local ffi = require(\"ffi\")\n\nffi.cdef([[")
	for _, a := range h.aliases {
		p.line("typedef %s %s;", a.base, a.name)
	}
	for _, e := range h.enums {
		p.line("enum {")
		for _, c := range e {
			p.line("  %s = %d,", c.name, c.value)
		}
		p.line("};")
	}
	for _, r := range h.records {
		p.line("typedef struct %s {", r.name)
		for _, f := range r.fields {
			if f.length > 0 {
				p.line("  %s %s[%d];", f.kind, f.name, f.length)
			} else {
				p.line("  %s %s;", f.kind, f.name)
			}
		}
		p.line("} %s;", r.name)
	}
	for _, f := range h.callbacks {
		p.line("typedef %s (*%s)(%s);", f.result, f.name, f.declarations())
	}
	for _, f := range h.functions {
		p.line("%s %s(%s);", f.result, f.name, f.declarations())
	}
	p.line("]])\n\nreturn ffi")
}
