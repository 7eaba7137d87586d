// Install packs a commit of this module as a module zip, in a folder that the go
// command can use as a proxy. docs/install.md is the guide, and .ci/install the check.
//
//	go run ./integration/install v0.1.0 /srv/proxy
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"
)

const modulePath = "github.com/shadowtick/shadowtick"

func main() {
	log.SetFlags(0)
	clone := flag.String("clone", ".", "the top of the git clone whose HEAD is packed")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./integration/install [-clone FOLDER] VERSION PROXY-FOLDER")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}
	path, err := publish(*clone, flag.Arg(0), flag.Arg(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}

// publish adds a version to a proxy folder, and returns the path of its zip.
func publish(clone, version, proxy string) (string, error) {
	m := module.Version{Path: modulePath, Version: version}
	if module.Check(m.Path, version) != nil || module.CanonicalVersion(version) != version {
		return "", fmt.Errorf("%q is not a version of this module: use one such as v0.1.0, below v2", version)
	}
	escaped, err := module.EscapeVersion(version)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(proxy, modulePath, "@v")
	stem := filepath.Join(folder, escaped)
	list, err := os.ReadFile(filepath.Join(folder, "list"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if slices.Contains(strings.Fields(string(list)), version) {
		return "", fmt.Errorf("%s has %s already, and its users' go.sum would refuse other contents: choose a new version", proxy, version)
	}
	packed, goMod, err := pack(m, clone)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	if err := errors.Join(
		os.WriteFile(stem+".zip", packed, 0o644),
		os.WriteFile(stem+".mod", goMod, 0o644),
		os.WriteFile(stem+".info", fmt.Appendf(nil, "{\"Version\":%q}\n", version), 0o644),
	); err != nil {
		return "", err
	}
	if _, err := modzip.CheckZip(m, stem+".zip"); err != nil {
		return "", err
	}
	return stem + ".zip", os.WriteFile(filepath.Join(folder, "list"), fmt.Appendln(list, version), 0o644)
}

// pack returns the zip of a clone's HEAD, and the go.mod in it.
func pack(m module.Version, clone string) (packed, goMod []byte, err error) {
	if clone, err = filepath.Abs(clone); err != nil {
		return nil, nil, err
	}
	var buffer bytes.Buffer
	if err := modzip.CreateFromVCS(&buffer, m, clone, "HEAD", ""); err != nil {
		return nil, nil, fmt.Errorf("%w: run this at the top of a git clone, or give -clone", err)
	}
	files, err := zip.NewReader(bytes.NewReader(buffer.Bytes()), int64(buffer.Len()))
	if err != nil {
		return nil, nil, err
	}
	goMod, err = fs.ReadFile(files, m.String()+"/go.mod")
	return buffer.Bytes(), goMod, err
}
