package state

import (
	"encoding/binary"
	"fmt"
)

// Record appends a request whose argument is already in canonical bytes, for a
// caller that knows the verb only by name. World.Check says whether it is valid.
func (b *Batch) Record(r Request) {
	if len(b.Bytes)+1+len(r.Verb)+12+len(r.Arg) > MaxBatchBytes {
		b.Fail(fmt.Errorf("the batch is over the limit of %d bytes: split it, or request less", MaxBatchBytes))
	}
	if b.err != nil {
		return
	}
	bytes := append(append(b.Bytes, byte(len(r.Verb))), r.Verb...)
	bytes = binary.LittleEndian.AppendUint64(bytes, uint64(r.Target))
	b.Bytes = append(binary.LittleEndian.AppendUint32(bytes, uint32(len(r.Arg))), r.Arg...)
}
