// Generate writes everything that follows from include/shadowtick.h: the Go
// types, the exports, and the raw layer of each binding.
//
//	go generate ./integration/capi
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const notice = "Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT."

// outputs has each file's path from the root of the repository.
var outputs = []struct {
	path string
	emit func(*page, *header)
}{
	{"internal/abi/header.go", emitABI},
	{"integration/capi/shadowtick.h", emitCopy},
	{"integration/capi/calls.go", emitCalls},
	{"integration/capi/exports_cgo.go", emitCgo},
	{"integration/capi/exports_wasip1.go", emitWasm},
	{"integration/hosts/testdata/c/layouts.c", emitLayouts},
	{"integration/hosts/testdata/c/misuses.h", emitMisuses},
	{"bindings/csharp/Native.cs", emitCSharp},
	{"bindings/js/native.js", emitJS},
	{"bindings/lua/shadowtick/native.lua", emitLua},
	{"bindings/python/shadowtick/_native.py", emitPython},
}

// A page collects the text of one file.
type page struct{ bytes.Buffer }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// stale returns the files under root that differ from what the header gives, with the text that they should have.
func stale(root string) (map[string][]byte, error) {
	source, err := os.ReadFile(filepath.Join(root, "include/shadowtick.h"))
	if err != nil {
		return nil, err
	}
	h, err := parse(strings.ReplaceAll(string(source), "\r\n", "\n"))
	if err != nil {
		return nil, fmt.Errorf("shadowtick.h: %w", err)
	}
	files := map[string][]byte{}
	for _, output := range outputs {
		var p page
		output.emit(&p, h)
		want := p.Bytes()
		if strings.HasSuffix(output.path, ".go") {
			if want, err = format.Source(want); err != nil {
				return nil, fmt.Errorf("%s: %w", output.path, err)
			}
		}
		path := filepath.Join(root, output.path)
		if have, err := os.ReadFile(path); err != nil || !bytes.Equal(bytes.ReplaceAll(have, []byte("\r\n"), []byte("\n")), want) {
			files[path] = want
		}
	}
	return files, nil
}

func main() {
	log.SetFlags(0)
	files, err := stale("../..") // go generate runs in the package's directory
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(path, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
