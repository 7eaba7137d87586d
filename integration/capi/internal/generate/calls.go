package main

import (
	"fmt"
	"strings"
)

// own has the functions that package capi implements itself.
var own = map[string]bool{"st_abi_version": true, "st_error_message": true}

func lowerName(name string) string {
	first, rest, more := strings.Cut(strings.TrimPrefix(name, "st_"), "_")
	if more {
		return first + goName(rest)
	}
	return first
}

// local names a parameter in Go, where the plain name might be a package's or a keyword.
func (p param) local() string { return "p" + goName(p.name) }

// flat is the type of a parameter that has just crossed the boundary.
func (h *header) flat(p param) string {
	if p.pointer || h.isCallback(p.kind) {
		return "uintptr"
	}
	return goTypes[h.base(p.kind)]
}

func (h *header) flatParams(params []param) string {
	return list(params, func(p param) string { return p.local() + " " + h.flat(p) })
}

func convert(to, from, value string) string {
	if to == from {
		return value
	}
	return to + "(" + value + ")"
}

// missing returns each condition under which an argument lacks a pointer, with that pointer's name.
func (a argument) missing() (checks [][2]string) {
	first := a.params[0]
	switch {
	case a.role == items || a.role == out:
		checks = append(checks, [2]string{first.local() + " == 0 && " + a.params[1].local() + " != 0", first.name})
	case a.role != scalar && !first.optional:
		checks = append(checks, [2]string{first.local() + " == 0", first.name})
	}
	if a.role == out {
		checks = append(checks, [2]string{a.params[2].local() + " == 0", a.params[2].name})
	}
	return checks
}

func (h *header) goValue(a argument) string {
	first, names := a.params[0], list(a.params, param.local)
	kind := goType(first.kind, "abi.")
	switch a.role {
	case scalar:
		return convert(kind, h.flat(first), names)
	case text:
		if first.optional {
			return "optionalText(" + names + ")"
		}
		return "text(" + names + ")"
	case callback:
		return lowerName(first.kind) + "(" + names + ")"
	}
	return fmt.Sprintf("%s[%s](%s)", map[role]string{pointer: "at", items: "items", out: "out"}[a.role], kind, names)
}

// emitCalls writes what the cgo and the WebAssembly exports share: the checks, and the call of package abi.
func emitCalls(p *page, h *header) {
	p.line("// %s\n\n//go:build cgo || wasip1\n\npackage capi\n", notice)
	p.line("import (\n\"unsafe\"\n\n%q\n%q\n%q\n%q\n)\n", module+"cadence", module+"entity", module+"fixed", module+"internal/abi")
	for _, f := range h.callbacks {
		emitCallback(p, h, f)
	}
	for _, f := range h.functions {
		if own[f.name] {
			continue
		}
		result := goTypes[h.base(f.result)]
		call := fmt.Sprintf("abi.%s(%s)", h.goFunction(f), list(h.arguments(f), h.goValue))
		p.line("func call%s(%s) (result %s) {", goName(f.name), h.flatParams(f.params), result)
		if f.result != "st_status" {
			p.line("defer rescue(%q, new(int32))\nreturn %s\n}\n", f.name, convert(result, goType(f.result, "abi."), call))
			continue
		}
		p.line("const name = %q\ndefer rescue(name, &result)", f.name)
		if f.threads == "host" {
			p.line("if inCallback() {\nreturn report(name, abi.InCallback)\n}")
		}
		for _, a := range h.arguments(f) {
			for _, check := range a.missing() {
				p.line("if %s {\nreturn null(name, %q)\n}", check[0], check[1])
			}
		}
		p.line("return report(name, %s)\n}\n", call)
	}
}

// emitCallback writes the function that turns a host's callback into a Go one.
func emitCallback(p *page, h *header, f function) {
	var firstSlice string
	many := f.params[len(f.params)-1].name == "count"
	values := list(f.params[1:], func(p param) string {
		switch {
		case p.pointer && many:
			if firstSlice == "" {
				firstSlice = p.name
			}
			return "uintptr(unsafe.Pointer(unsafe.SliceData(" + p.name + ")))"
		case p.pointer:
			return "uintptr(unsafe.Pointer(" + p.name + "))"
		case p.name == "count":
			return "uint32(len(" + firstSlice + "))"
		}
		return convert(h.flat(p), goType(p.kind, "abi."), p.name)
	})
	p.line("func %s(fn, user uintptr) abi.%s {", lowerName(f.name), goName(f.name))
	p.line("return func(%s) %s {", goCallback(f, "abi."), goType(f.result, "abi."))
	p.line("callbacks.Add(1)\ndefer callbacks.Add(-1)\nreturn cross%s(fn, user, %s)\n}\n}\n", goName(f.name), values)
}
