package main

import (
	"slices"
	"strings"
)

// jsType is what WebAssembly makes of a scalar.
func (h *header) jsType(kind string) string {
	if strings.HasSuffix(h.base(kind), "64_t") {
		return "bigint"
	}
	return "number"
}

func (h *header) jsSignature(f function) string {
	return "(" + list(f.params, func(p param) string {
		if p.pointer {
			return p.name + ": number"
		}
		return p.name + ": " + h.jsType(p.kind)
	}) + ") => " + h.jsType(f.result)
}

func emitJS(p *page, h *header) {
	p.line("// %s\n", notice)
	for _, c := range slices.Concat(h.enums...) {
		p.line("export const %s = %d;", c.name[len("ST_"):], c.value)
	}
	p.line("\n// Each struct's size, and the offsets of its fields, in bytes.")
	for _, r := range h.records {
		p.line("\nexport const %s = Object.freeze({\n  size: %d,", camel(r.name), r.size)
		for _, f := range r.fields {
			p.line("  %s: %d,", f.name, f.offset)
		}
		p.line("});")
	}
	p.line("\n/**\n * What shadowtick.wasm imports from the module \"shadowtick\". fn and user are the numbers that the host gave.")
	p.line(" * @typedef {object} Imports")
	for _, f := range h.callbacks {
		f.params = append([]param{{name: "fn", kind: "uint32_t"}}, f.params...)
		p.line(" * @property {%s} %s", h.jsSignature(f), f.name)
	}
	p.line(" */\n\n/**\n * What it exports. A pointer is an offset in memory, and an unsigned result arrives signed.")
	p.line(" * @typedef {object} Exports")
	p.line(" * @property {WebAssembly.Memory} memory")
	p.line(" * @property {() => void} _initialize")
	p.line(" * @property {(size: number) => number} st_alloc gives zeroed memory that is aligned to 8, or 0 for too much")
	p.line(" * @property {(pointer: number) => number} st_free")
	for _, f := range h.functions {
		p.line(" * @property {%s} %s", h.jsSignature(f), f.name)
	}
	p.line(" */")
}
