package main

import (
	"fmt"
	"slices"
)

var pythonScalars = map[string]string{
	"char": "c_char", "uint8_t": "c_uint8", "double": "c_double",
	"int32_t": "c_int32", "uint32_t": "c_uint32", "int64_t": "c_int64", "uint64_t": "c_uint64",
}

func (h *header) pythonType(kind string) string {
	if name, ok := pythonScalars[h.base(kind)]; ok {
		return "ctypes." + name
	}
	return camel(kind)
}

func (h *header) pythonParam(p param) string {
	switch {
	case !p.pointer:
		return h.pythonType(p.kind)
	case p.kind == "char" && p.constant:
		return "ctypes.c_char_p"
	case p.kind == "char" || p.kind == "void":
		return "ctypes.c_void_p"
	}
	return "ctypes.POINTER(" + h.pythonType(p.kind) + ")"
}

// pythonHint is the type that reading a field gives.
func (h *header) pythonHint(f field) string {
	switch {
	case f.kind == "char":
		return "bytes"
	case f.length > 0:
		return "ctypes.Array[" + h.pythonType(f.kind) + "]"
	case f.kind == "double":
		return "float"
	case h.record(f.kind) != nil:
		return camel(f.kind)
	}
	return "int"
}

func pythonField(f field) string {
	if f.name == "from" {
		return "from_"
	}
	return f.name
}

func emitPython(p *page, h *header) {
	p.line("# %s", notice)
	p.line(`"""The constants, structs and prototypes of shadowtick.h."""`)
	p.line("\nfrom __future__ import annotations\n\nimport ctypes\nfrom typing import Final\n")
	for _, c := range slices.Concat(h.enums...) {
		p.line("%s: Final = %d", c.name[len("ST_"):], c.value)
	}
	for _, r := range h.records {
		p.line("\n\nclass %s(ctypes.Structure):", camel(r.name))
		for _, f := range r.fields {
			p.line("    %s: %s", pythonField(f), h.pythonHint(f))
		}
		p.line("    _fields_ = [")
		for _, f := range r.fields {
			kind := h.pythonType(f.kind)
			if f.length > 0 {
				kind += fmt.Sprintf(" * %d", f.length)
			}
			p.line("        (%q, %s),", pythonField(f), kind)
		}
		p.line("    ]")
	}
	p.line("\n")
	for _, f := range h.callbacks {
		p.line("%s = ctypes.CFUNCTYPE(\n    %s,", camel(f.name), h.pythonType(f.result))
		for _, param := range f.params {
			p.line("    %s,  # %s", h.pythonParam(param), param.name)
		}
		p.line(")")
	}
	p.line("\n\ndef declare(library: ctypes.CDLL) -> None:")
	p.line(`    """Gives each function of a library its prototype."""`)
	for _, f := range h.functions {
		p.line("    library.%s.restype = %s", f.name, h.pythonType(f.result))
		p.line("    library.%s.argtypes = [", f.name)
		for _, param := range f.params {
			p.line("        %s,  # %s", h.pythonParam(param), param.name)
		}
		p.line("    ]")
	}
}
