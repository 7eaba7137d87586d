package tables

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/sheet"
	"github.com/shadowtick/shadowtick/sim"
)

// AnyTable is a Table of any row type.
type AnyTable = sheet.Definition

const extensions = ".csv .tsv .txt .json .jsonc"

// Load reads each table from the file that has its name, in any case, and the
// extension .csv, .tsv, .txt, .json or .jsonc. Any number of simulations may list
// the result in their Definitions. An embed.FS that holds nothing but one folder
// stands for that folder, so it needs no fs.Sub.
//
// The error has a line for every problem in every file, with its row and column,
// and for every row that its type's Check refuses.
// Load needs no simulation, so a test or a build step can call it to check the files.
func Load(files fs.FS, tables ...AnyTable) (sim.Definition, error) {
	var loader sheet.Loader
	for i, d := range tables {
		t := sheet.Of(d)
		if t == nil {
			return nil, fmt.Errorf("table %d is empty: make it with tables.Define", i)
		}
		if name, data, err := read(files, locate(files, t.Name())); err != nil {
			loader.Fail(t, fmt.Errorf("table %q: %w", t.Name(), err))
		} else {
			loader.File(t, name, data)
		}
	}
	set, err := loader.Finish()
	if err != nil {
		return nil, err
	}
	return set, nil
}

// locate returns a table's path without the extension. An embed.FS keeps the folders
// that its pattern names, so it is entered for as long as it holds only one, unless the
// table's own name starts with that folder.
func locate(files fs.FS, table string) string {
	folder := "."
	for _, embedded := files.(embed.FS); embedded; {
		entries, _ := fs.ReadDir(files, folder)
		if len(entries) != 1 || !entries[0].IsDir() || strings.HasPrefix(table, entries[0].Name()+"/") {
			break
		}
		folder = path.Join(folder, entries[0].Name())
	}
	if folder == "." {
		return table
	}
	return folder + "/" + table
}

func read(files fs.FS, table string) (name string, data []byte, err error) {
	entries, err := fs.ReadDir(files, path.Dir(table))
	if err != nil {
		return "", nil, fmt.Errorf("%w: give the folder that holds the tables", err)
	}
	var found []string
	for _, e := range entries {
		extension := path.Ext(e.Name())
		if strings.EqualFold(e.Name(), path.Base(table)+extension) && slices.Contains(strings.Fields(extensions), strings.ToLower(extension)) {
			found = append(found, path.Join(path.Dir(table), e.Name()))
		}
	}
	switch {
	case len(found) == 0:
		return "", nil, fmt.Errorf("there is no file %s.csv or %[1]s.json: add one, or use fs.Sub if it is in a folder", table)
	case len(found) > 1:
		return "", nil, fmt.Errorf("both %s and %s could hold it: remove one", found[0], found[1])
	}
	file, err := files.Open(found[0])
	if err != nil {
		return "", nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err = io.ReadAll(io.LimitReader(file, jsonfile.MaxBytes+1))
	return found[0], data, err
}
