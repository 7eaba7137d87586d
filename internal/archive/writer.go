package archive

import (
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zstd"
)

// Writer writes a file. After an error every later call returns it again.
type Writer struct {
	out     io.Writer
	encoder *zstd.Encoder
	offset  int64
	chunk   []byte
	err     error
}

// NewWriter writes the header. Any error comes from the first Write.
func NewWriter(out io.Writer, kind Kind) *Writer {
	w := &Writer{out: out}
	w.encoder, _ = zstd.NewWriter(nil, // only an option out of range could fail
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20),
		zstd.WithLowerEncoderMem(true), zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true))
	w.put(binary.LittleEndian.AppendUint32([]byte(magic+kind), Version))
	return w
}

// Write appends a record. Each chunk of it is one call of the io.Writer.
func (w *Writer) Write(tag byte, data []byte) error {
	for more := true; more && w.err == nil; {
		part := data[:min(len(data), maxChunk)]
		data = data[len(part):]
		chunk := w.encoder.EncodeAll(part, append(w.chunk[:0], make([]byte, chunkHeader)...))
		chunk[0] = tag
		if more = len(data) > 0; more {
			chunk[1] = 1
		}
		binary.LittleEndian.PutUint32(chunk[2:], uint32(len(chunk)-chunkHeader))
		binary.LittleEndian.PutUint32(chunk[6:], uint32(len(part)))
		binary.LittleEndian.PutUint64(chunk[10:], checksum(chunk, w.offset, chunk[chunkHeader:]))
		w.chunk = chunk
		w.put(chunk)
	}
	return w.err
}

// Offset returns the bytes written so far.
func (w *Writer) Offset() int64 { return w.offset }

func (w *Writer) put(data []byte) {
	n, err := w.out.Write(data)
	w.offset, w.err = w.offset+int64(n), err
}
