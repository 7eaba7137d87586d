package main

func emitWasm(p *page, h *header) {
	p.line("// %s\n\npackage capi\n", notice)
	for _, f := range h.functions {
		p.line("//go:wasmexport %s\nfunc export%s(%s) %s {", f.name, goName(f.name), h.flatParams(f.params), goTypes[h.base(f.result)])
		p.line("return call%s(%s)\n}\n", goName(f.name), list(f.params, param.local))
	}
	for _, f := range h.callbacks {
		name, params := goName(f.name), h.flatParams(f.params)
		p.line("//go:wasmimport shadowtick %s\nfunc import%s(fn uintptr, %s) int32\n", f.name, name, params)
		p.line("//go:uintptrescapes\nfunc cross%s(fn uintptr, %s) int32 {", name, params)
		p.line("return import%s(fn, %s)\n}\n", name, list(f.params, param.local))
	}
}
