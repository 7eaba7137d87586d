package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace writes a file so that a crash or an error leaves the old one whole.
// It follows a symbolic link, and keeps an old file's permissions.
func Replace(path string, write func(io.Writer) error) (err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return fmt.Errorf("%s is not a regular file: name one", path)
		}
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".shadowtick-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; name a file in a folder that exists and is writable", path, errors.Unwrap(err))
	}
	if err = write(file); err == nil {
		err = errors.Join(file.Chmod(mode), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
