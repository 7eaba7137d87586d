package main

import (
	"slices"
	"strings"
)

// emitLayouts writes declarations that a C or C++ compiler refuses unless it lays the structs out as the library does.
func emitLayouts(p *page, h *header) {
	p.line("/* %s */\n#include <stddef.h>\n\n#include \"shadowtick.h\"\n", notice)
	p.line("#define HOLD(condition) extern char holds[(condition) ? 1 : -1]\n")
	for _, r := range h.records {
		p.line("HOLD(sizeof(%s) == %d);", r.name, r.size)
		for _, f := range r.fields {
			p.line("HOLD(offsetof(%s, %s) == %d);", r.name, f.name, f.offset)
		}
	}
}

func (h *header) isHandle(p param) bool {
	return !p.pointer && goTypes[p.kind] == "" && h.base(p.kind) == "uint64_t"
}

// misuse spells a call in which every argument is harmless, but for the pointer that is named and the handles.
func (h *header) misuse(f function, null string) string {
	return f.name + "(" + list(f.params, func(p param) string {
		switch {
		case p.name == null:
			return "NULL"
		case h.isCallback(p.kind):
			return "idle_" + p.kind
		case p.pointer && p.kind == "char" && p.constant:
			return `"number"`
		case p.pointer:
			return "zeros()"
		case h.isHandle(p):
			return "wrong(\"" + strings.TrimPrefix(p.kind, "st_") + "\")"
		case p.name == "size" || p.name == "capacity" || strings.HasSuffix(p.name, "_count"):
			return "1"
		}
		return "0"
	}) + ")"
}

// emitMisuses writes a call of each function for each mistake that any can meet.
func emitMisuses(p *page, h *header) {
	p.line("/* %s */\n\nstatic void pass_each_null(void) {", notice)
	for _, f := range h.functions {
		for _, param := range f.params {
			if (param.pointer || h.isCallback(param.kind)) && !param.optional && !own[f.name] {
				p.line("\tREFUSED(ST_NULL, \"%s: %s is NULL\", %s);", f.name, param.name, h.misuse(f, param.name))
			}
		}
	}
	p.line("}\n\nstatic void pass_each_handle(void) {")
	for _, f := range h.functions {
		if slices.ContainsFunc(f.params, h.isHandle) {
			p.line("\tREFUSED(ST_BAD_HANDLE, \"%s: \", %s);", f.name, h.misuse(f, ""))
		}
	}
	p.line("}\n\nstatic void make_each_host_call(void) {")
	for _, f := range h.functions {
		if f.threads == "host" {
			p.line("\tREFUSED(ST_IN_CALLBACK, \"%s: \", %s);", f.name, h.misuse(f, ""))
		}
	}
	p.line("}")
}
