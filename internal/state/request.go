package state

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

var errCutShort = errors.New("a request is cut short")

// Request is one write in canonical bytes: the name's length in a byte, the name,
// the target, the argument's length in four bytes, and the argument.
type Request struct {
	Verb   []byte
	Target entity.ID
	Arg    []byte
}

// NextRequest cuts a request from the front of a batch's bytes.
func NextRequest(bytes []byte) (r Request, rest []byte, err error) {
	if len(bytes) == 0 || len(bytes) < 1+int(bytes[0])+12 {
		return r, nil, errCutShort
	}
	r.Verb, rest = bytes[1:1+int(bytes[0])], bytes[1+int(bytes[0]):]
	r.Target = entity.ID(binary.LittleEndian.Uint64(rest))
	r.Arg, rest, err = cutSized(rest[8:])
	return r, rest, err
}

func cutSized(bytes []byte) (part, rest []byte, err error) {
	size, rest := binary.LittleEndian.Uint32(bytes), bytes[4:]
	if uint64(size) > uint64(len(rest)) {
		return nil, nil, errCutShort
	}
	return rest[:size:size], rest[size:], nil
}

// AppendTo appends a batch as part of a block: its source, its length in four
// bytes, and its requests.
func (b *Batch) AppendTo(block []byte) []byte {
	block = binary.LittleEndian.AppendUint64(block, uint64(b.Source))
	return append(binary.LittleEndian.AppendUint32(block, uint32(len(b.Bytes))), b.Bytes...)
}

// NextBatch cuts a batch from the front of a block.
func NextBatch(block []byte) (b Batch, rest []byte, err error) {
	if len(block) < 12 {
		return b, nil, errCutShort
	}
	b.Source = entity.ID(binary.LittleEndian.Uint64(block))
	b.Bytes, rest, err = cutSized(block[8:])
	return b, rest, err
}

// Filed is a request as it stands in a block.
type Filed struct {
	Request
	Source entity.ID
	Bytes  []byte
}

// RequestsOf yields a block's requests and requirements in order. It passes over
// what is cut short.
func RequestsOf(block []byte) iter.Seq[Filed] {
	return func(yield func(Filed) bool) {
		for batch, rest, err := NextBatch(block); err == nil; batch, rest, err = NextBatch(rest) {
			data := batch.Bytes
			for r, after, err := NextRequest(data); err == nil; r, after, err = NextRequest(data) {
				if !yield(Filed{r, batch.Source, data[:len(data)-len(after)]}) {
					return
				}
				data = after
			}
		}
	}
}

// Requirements returns the names of the verbs that test and do not write.
func (w *World) Requirements() (names []string) {
	for _, s := range w.signatures {
		if w.verbs.find([]byte(s.Name)).guard {
			names = append(names, s.Name)
		}
	}
	return names
}

// Signature is a verb's name and the type of its argument.
type Signature struct {
	Name string
	Arg  *codec.Type
}

// Signatures returns those of every verb, in an order that follows from the rules.
func (w *World) Signatures() []Signature { return slices.Clone(w.signatures) }

// Describe returns a request in words, such as `set health on 3v1: 40`.
func (r Request) Describe(signatures []Signature) string {
	text := string(r.Verb)
	if Provisional(r.Target) {
		text += fmt.Sprintf(" on the batch's spawn %d", r.Target.Slot())
	} else if r.Target != 0 {
		text += " on " + r.Target.String()
	}
	if len(r.Arg) == 0 {
		return text
	}
	if i := slices.IndexFunc(signatures, func(s Signature) bool { return s.Name == string(r.Verb) }); i >= 0 {
		if arg, err := codec.ToJSON(signatures[i].Arg, r.Arg); err == nil {
			return fmt.Sprintf("%s: %.2000s", text, arg)
		}
	}
	return fmt.Sprintf("%s: bytes %.1000x", text, r.Arg)
}
