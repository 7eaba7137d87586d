// Package archive is the container of saves and replays: a header, and then
// tagged records that are compressed and checksummed.
//
// All numbers are little-endian.
//
//	header  "SHDWTICK", four bytes of Kind, uint32 version
//	chunk   tag, 1 if the record goes on in the next chunk or else 0,
//	        uint32 stored size, uint32 size, uint64 checksum, a zstd frame
//
// The checksum is the xxh3 of the frame, seeded with the xxh3 of the chunk's
// first ten bytes and its offset, so a chunk that was moved fails too.
package archive

import (
	"encoding/binary"
	"errors"

	"github.com/zeebo/xxh3"
)

// Kind says what a file holds.
type Kind string

// The kinds of file.
const (
	Save   Kind = "save"
	Replay Kind = "play"
)

// Version is that of the files written, and the newest that can be read.
const Version = 1

// HeaderSize is how many bytes KindOf needs.
const HeaderSize = len(magic) + 8

const (
	magic       = "SHDWTICK"
	chunkHeader = 18
	maxChunk    = 4 << 20
	maxStored   = maxChunk + maxChunk/8
)

// ErrCut is the error of a file that ends inside a header or a record.
var ErrCut = errors.New("the file is cut short, or a size in it is damaged: copy it again, or use an earlier one")

// KindOf returns the kind of file that starts with these bytes, or "".
func KindOf(start []byte) Kind {
	if len(start) < HeaderSize || string(start[:len(magic)]) != magic {
		return ""
	}
	if kind := Kind(start[len(magic):][:4]); kind == Save || kind == Replay {
		return kind
	}
	return ""
}

func (k Kind) noun() string {
	if k == Replay {
		return "replay"
	}
	return string(k)
}

func checksum(header []byte, offset int64, stored []byte) uint64 {
	var key [chunkHeader]byte
	binary.LittleEndian.PutUint64(key[copy(key[:], header[:10]):], uint64(offset))
	return xxh3.HashSeed(stored, xxh3.Hash(key[:]))
}
