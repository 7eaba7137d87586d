package archive

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
)

func written(records ...[]byte) (file []byte, ends []int64) {
	var out bytes.Buffer
	w := NewWriter(&out, Replay)
	for i, record := range records {
		_ = w.Write(byte(i), record)
		ends = append(ends, w.Offset())
	}
	return out.Bytes(), ends
}

func TestRecordsOfAnySizeComeBack(t *testing.T) {
	records := [][]byte{nil, []byte("a"), make([]byte, maxChunk), bytes.Repeat([]byte("abc"), maxChunk)}
	file, ends := written(records...)
	r, err := NewReader(bytes.NewReader(file), Replay)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range records {
		if tag, got, err := r.Next(len(want)); err != nil || int(tag) != i || !bytes.Equal(got, want) || r.Offset() != ends[i] {
			t.Fatalf("record %d: tag %d, %d bytes, error %v", i, tag, len(got), err)
		}
	}
	if _, err := r.Skip(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last record: %v", err)
	}
	last := func() *Reader { return Resume(bytes.NewReader(file[ends[2]:]), ends[2]) }
	if tag, err := last().Skip(); tag != 3 || err != nil {
		t.Errorf("resuming gives tag %d, error %v", tag, err)
	}
	if _, _, err := last().Next(3*maxChunk - 1); err == nil {
		t.Error("a record over the limit was read")
	}
}

func TestAMovedChunkIsNoticed(t *testing.T) {
	file, ends := written([]byte("first"), []byte("second"))
	r, _ := NewReader(bytes.NewReader(slices.Delete(file, HeaderSize, int(ends[0]))), Replay)
	if _, err := r.Skip(); err == nil {
		t.Error("a record was dropped unnoticed")
	}
}

func FuzzReader(f *testing.F) {
	file, _ := written([]byte("first"), make([]byte, 999))
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := NewReader(bytes.NewReader(file), Replay)
		for err == nil {
			var data []byte
			if _, data, err = r.Next(1000); len(data) > 1000 {
				t.Fatalf("%d bytes passed the limit", len(data))
			}
		}
	})
}
