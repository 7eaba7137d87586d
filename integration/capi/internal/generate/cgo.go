package main

import (
	"fmt"
	"slices"
	"strings"
)

// cgoType spells a parameter so that the prototype that cgo writes is the header's. cgo has no const, but keeps typedefs.
func cgoType(p param) string {
	switch {
	case !p.pointer:
		return "C." + p.kind
	case p.constant && p.kind == "void":
		return "C.capi_data"
	case p.constant:
		return "*C.capi_const_" + p.kind
	case p.kind == "void":
		return "unsafe.Pointer"
	}
	return "*C." + p.kind
}

// emitCopy puts the header beside the package, as go mod vendor and the build cache see no file outside it.
func emitCopy(p *page, h *header) {
	p.line("/* %s */\n", notice)
	p.WriteString(h.source)
}

func emitCgo(p *page, h *header) {
	p.line("// %s\n\npackage capi\n\n/*\n#include \"thread.h\"\n\ntypedef const void *capi_data;", notice)
	seen := []string{"void"}
	for _, f := range h.functions {
		for _, param := range f.params {
			if param.constant && !slices.Contains(seen, param.kind) {
				seen = append(seen, param.kind)
				p.line("typedef const %s capi_const_%[1]s;", param.kind)
			}
		}
	}
	for _, f := range h.callbacks {
		h.trampoline(p, f)
	}
	p.line("*/\nimport \"C\"\n\nimport (\n\"unsafe\"\n\n%q\n%q\n)\n", module+"fixed", module+"internal/abi")
	p.line("// The C compiler holds each export against the header's prototype. An export is nosplit, and hands its pointers")
	p.line("// on as integers, because Go dies if a stack grows while it holds a pointer such as (void *)1.\n")
	for _, f := range h.functions {
		p.line("//export %s\n//go:nosplit", f.name)
		p.line("func %s(%s) C.%s {", f.name, list(f.params, func(p param) string { return p.local() + " " + cgoType(p) }), f.result)
		p.line("return C.%s(call%s(%s))\n}\n", f.result, goName(f.name), list(f.params, func(p param) string {
			if h.flat(p) == "uintptr" && cgoType(p) != "unsafe.Pointer" {
				return "uintptr(unsafe.Pointer(" + p.local() + "))"
			}
			return h.flat(p) + "(" + p.local() + ")"
		}))
	}
	for _, f := range h.callbacks {
		p.line("//go:uintptrescapes\nfunc cross%s(fn uintptr, %s) int32 {", goName(f.name), h.flatParams(f.params))
		p.line("return int32(C.capi_%s(C.uintptr_t(fn), %s))\n}\n", f.name, list(f.params, func(p param) string {
			return "C." + flatC(p) + "(" + p.local() + ")"
		}))
	}
	h.layouts(p)
}

func flatC(p param) string {
	if p.pointer {
		return "uintptr_t"
	}
	return p.kind
}

// trampoline writes the C function through which Go calls a host's callback.
func (h *header) trampoline(p *page, f function) {
	p.line("\nstatic inline %s capi_%s(uintptr_t fn, %s) {", f.result, f.name, list(f.params, func(p param) string { return flatC(p) + " " + p.name }))
	p.line("\tcapi_set_depth(capi_depth() + 1);")
	p.line("\t%s result = ((%s)fn)(%s);", f.result, f.name, list(f.params, func(p param) string {
		if p.pointer {
			return "(" + strings.TrimSuffix(p.declaration(), p.name) + ")" + p.name
		}
		return p.name
	}))
	p.line("\tcapi_set_depth(capi_depth() - 1);\n\treturn result;\n}")
}

// layouts writes declarations that compile only if C, Go and the generator agree on every size and offset.
func (h *header) layouts(p *page) {
	same := func(n int, c, g string) { p.line("_ = [...][%d]struct{}{[%s]struct{}{}, [%s]struct{}{}}", n, c, g) }
	p.line("// These compile only if C and Go lay the structs out as the bindings expect.\nvar (")
	for _, r := range h.records {
		c, g := "C."+r.name+"{}", goType(r.name, "abi.")+"{}"
		same(r.size, "unsafe.Sizeof("+c+")", "unsafe.Sizeof("+g+")")
		for _, f := range r.fields {
			name := f.name
			if name == "type" {
				name = "_type"
			}
			same(f.offset, fmt.Sprintf("unsafe.Offsetof(%s.%s)", c, name), fmt.Sprintf("unsafe.Offsetof(%s.%s)", g, goName(f.name)))
		}
	}
	p.line(")")
}
