package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Reader reads a file. It reads no further than the records asked for.
type Reader struct {
	in      io.Reader
	decoder *zstd.Decoder // with one block at a time it starts no goroutine, so needs no Close
	offset  int64
	stored  bytes.Buffer
}

// NewReader checks the header.
func NewReader(in io.Reader, kind Kind) (*Reader, error) {
	header := make([]byte, HeaderSize)
	n, err := io.ReadFull(in, header)
	if err != nil && (!errors.Is(cut(err), ErrCut) || strings.HasPrefix(magic, string(header[:min(n, len(magic))]))) {
		return nil, cut(err)
	}
	switch found, version := KindOf(header[:n]), binary.LittleEndian.Uint32(header[HeaderSize-4:]); {
	case found == "":
		return nil, fmt.Errorf("this is not a Shadowtick %s: check the path", kind.noun())
	case found != kind:
		return nil, fmt.Errorf("this is a %s, not a %s: check the path", found.noun(), kind.noun())
	case version > Version:
		return nil, fmt.Errorf("the %s is in format %d, and this build reads up to %d: open it with a newer Shadowtick", kind.noun(), version, Version)
	case version == 0:
		return nil, Damaged("there is no format 0")
	}
	return Resume(in, int64(HeaderSize)), nil
}

// Resume returns a reader of a file that stands at the start of a record.
func Resume(in io.Reader, offset int64) *Reader { return &Reader{in: in, offset: offset} }

// Offset returns where the next record starts.
func (r *Reader) Offset() int64 { return r.offset }

// Next returns the next record, of at most limit bytes. The error is io.EOF if
// the file ends just before it.
func (r *Reader) Next(limit int) (tag byte, data []byte, err error) {
	if r.decoder == nil {
		if r.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(2*maxChunk)); err != nil {
			return 0, nil, err
		}
	}
	tag, err = r.record(func(_ byte, stored []byte, size int) error {
		before := len(data)
		if size > limit-before {
			return fmt.Errorf("a part of the file is over the limit of %d bytes: it is damaged, or from a larger game than this build can hold", limit)
		}
		// Doubling keeps the garbage of a long record within its own size.
		if size > cap(data)-before {
			data = slices.Grow(data, max(size, min(before, limit-before)))
		}
		// The decoder's limit counts what is in its destination already.
		part, err := r.decoder.DecodeAll(stored, data[before:])
		if err != nil || len(part) != size {
			return Damaged("the chunk at byte %d does not unpack", r.offset)
		}
		data = append(data, part...)
		return nil
	})
	if err != nil {
		return 0, nil, err
	}
	return tag, data, nil
}

// Skip checks the next record's checksums without unpacking it, and returns its tag.
func (r *Reader) Skip() (tag byte, err error) {
	return r.record(func(byte, []byte, int) error { return nil })
}

func (r *Reader) record(take func(tag byte, stored []byte, size int) error) (byte, error) {
	for first := true; ; first = false {
		var header [chunkHeader]byte
		if n, err := io.ReadFull(r.in, header[:]); err != nil {
			if first && n == 0 && errors.Is(err, io.EOF) {
				return 0, io.EOF
			}
			return 0, cut(err)
		}
		stored, size := binary.LittleEndian.Uint32(header[2:]), binary.LittleEndian.Uint32(header[6:])
		more := header[1] != 0
		if stored > maxStored || size > maxChunk || more && size != maxChunk {
			return 0, Damaged("the chunk at byte %d has an impossible size", r.offset)
		}
		r.stored.Reset()
		if _, err := io.CopyN(&r.stored, r.in, int64(stored)); err != nil {
			return 0, cut(err)
		}
		if checksum(header[:], r.offset, r.stored.Bytes()) != binary.LittleEndian.Uint64(header[10:]) {
			return 0, Damaged("the checksum of the chunk at byte %d is wrong", r.offset)
		}
		if err := take(header[0], r.stored.Bytes(), int(size)); err != nil {
			return 0, err
		}
		if r.offset += chunkHeader + int64(stored); !more {
			return header[0], nil
		}
	}
}

func cut(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	return err
}

// Damaged returns the error for contents that no writer would have made.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged (%w): restore it from a copy", fmt.Errorf(format, args...))
}
